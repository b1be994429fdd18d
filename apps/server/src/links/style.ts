export const STYLE = `
:root { color-scheme: light dark; --ground: #f5f6f8; --card: #fff; --ink: #191c22; --muted: #596070; --line: #dfe2e8;
  --edge: #8b92a1; --accent: #4a4fd8; --danger: #b9281e; --success: #157a42; }
@media (prefers-color-scheme: dark) {
  :root { --ground: #0f1115; --card: #191c22; --ink: #eceef2; --muted: #a3aab8; --line: #2c303a; --edge: #697080;
    --accent: #5b60e6; --danger: #ff9187; --success: #5fd394; }
}
* { box-sizing: border-box; }
body { margin: 0; padding: clamp(16px, 8vh, 96px) 16px 32px; background: var(--ground); color: var(--ink);
  font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
main { max-width: 480px; margin: auto; padding: clamp(20px, 5vw, 32px); background: var(--card);
  border: 1px solid var(--line); border-radius: 12px; }
h1 { margin: 0; font-size: 22px; line-height: 1.3; }
p { margin: 8px 0 0; color: var(--muted); }
.message { white-space: pre-wrap; color: var(--ink); }
.field, fieldset { margin: 20px 0 0; }
fieldset { min-width: 0; padding: 0 16px 16px; border: 1px solid var(--line); border-radius: 8px; }
fieldset > .field:first-of-type { margin-top: 8px; }
legend { padding: 0 4px; }
label, legend { font-weight: 600; font-size: 15px; }
label { display: block; }
small, .help, footer { font-size: 14px; font-weight: 400; color: var(--muted); }
.help, .error { margin: 4px 0 0; }
.error { font-size: 14px; font-weight: 500; color: var(--danger); }
[role=alert] { margin-top: 16px; padding: 10px 12px; border: 1px solid; border-radius: 8px; }
input, select, textarea, button { min-height: 46px; border: 1px solid var(--edge); border-radius: 8px;
  background: var(--card); color: inherit; font: inherit; }
input, select, textarea { display: block; width: 100%; margin: 6px 0 0; padding: 10px 12px; }
textarea { resize: vertical; }
[aria-invalid=true] { border-color: var(--danger); }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
.tick { display: flex; align-items: center; gap: 12px; min-height: 44px; }
.tick input { flex: none; width: 22px; min-height: 22px; margin: 0; accent-color: var(--accent); }
.buttons { display: flex; gap: 12px; margin-top: 24px; }
button { flex: 1; padding: 10px 16px; font-weight: 600; cursor: pointer; }
.primary { border-color: var(--accent); background: var(--accent); color: #fff; }
footer { margin-top: 16px; text-align: center; }
.notice { padding: 16px 0; text-align: center; }
h2 { margin: 8px 0 0; padding-top: 16px; border-top: 1px solid var(--line); font-size: 15px; }
dl { display: grid; grid-template-columns: fit-content(40%) 1fr; gap: 6px 16px; margin: 8px 0 0; }
dt { color: var(--muted); }
dd { margin: 0; white-space: pre-wrap; }
svg { width: 44px; margin-bottom: 8px; fill: none; stroke: var(--muted); stroke-width: 1.5; stroke-linecap: round;
  stroke-linejoin: round; }
svg.done { stroke: var(--success); }
a { color: inherit; text-underline-offset: 2px; }
[readonly] { border-color: var(--line); background: var(--ground); color: var(--muted); }
::file-selector-button { margin-right: 12px; padding: 2px 12px; border: 1px solid var(--line); border-radius: 6px;
  background: var(--ground); color: inherit; font: inherit; }
.prose p { color: inherit; }
.prose :is(h1, h2, h3) { margin: 16px 0 0; padding: 0; border: 0; font-size: 17px; }
.prose :is(ul, ol, pre, blockquote, table) { margin: 8px 0 0; }
.prose pre { overflow-x: auto; }
`;
