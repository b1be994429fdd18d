export const STYLE = `
:root { color-scheme: light dark; --muted: light-dark(#595e6b, #a1a6b4); --line: light-dark(#e2e4e9, #2b2e37);
  --accent: light-dark(#4348c9, #a3a8ff); }
* { box-sizing: border-box; }
body { margin: 0; display: flex; font: 14px/1.55 system-ui, sans-serif; color: light-dark(#1b1d24, #e8eaf0);
  background: light-dark(#fff, #15171c); }
a { color: var(--accent); }
code, .type, .method, nav a { font-family: ui-monospace, monospace; font-size: 12.5px; }
nav { position: sticky; top: 0; flex: none; width: 360px; height: 100vh; overflow: auto; padding: 8px 20px 32px;
  border-right: 1px solid var(--line); }
nav strong { display: block; margin: 20px 0 4px; }
nav a { display: flex; padding: 2px 0; color: inherit; font-size: 12px; text-decoration: none; overflow-wrap: anywhere; }
nav a:hover { color: var(--accent); }
nav .method { flex: none; width: 52px; font-size: 11px; }
main { flex: 1; min-width: 0; max-width: 920px; padding: 16px 40px 64px; }
h1 small, h4, .scope, td { color: var(--muted); font-weight: 400; }
h1 small { font-size: 14px; }
h2 { margin: 48px 0 0; }
h3 { display: flex; gap: 10px; align-items: baseline; margin: 0; font-size: 15px; }
h3 code { font-size: 14px; overflow-wrap: anywhere; }
h4 { margin: 14px 0 2px; font-size: 12px; font-weight: 600; }
p { margin: 6px 0; }
section { margin-top: 16px; padding: 16px 20px; border: 1px solid var(--line); border-radius: 10px; scroll-margin: 16px; }
section:target { border-color: var(--accent); }
.scope { margin-left: auto; padding: 0 8px; border: 1px solid var(--line); border-radius: 99px; font-size: 12px; white-space: nowrap; }
.method { font-weight: 700; color: var(--accent); }
.get { color: light-dark(#136c3f, #62d29a); }
.put { color: light-dark(#8a5300, #f0b65c); }
.delete { color: light-dark(#b3261e, #ff918a); }
table { width: 100%; border-collapse: collapse; table-layout: fixed; }
th, td { padding: 4px 12px 4px 0; border-top: 1px solid var(--line); text-align: left; vertical-align: baseline; overflow-wrap: anywhere; }
th { width: 30%; font-weight: 500; }
td.type { width: 28%; }
@media (max-width: 900px) { nav { display: none; } main { padding: 16px; } }
`;
