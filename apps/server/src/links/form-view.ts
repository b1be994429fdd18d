import { type Filling, type FormField, isTicked, MOST_UPLOADED_MB, textOf } from "@signalbox/model/form";
import { html } from "hono/html";

export type Html = ReturnType<typeof html>;

const INPUT_TYPES: Record<string, string> = { email: "email", date: "date", uri: "url" };
const PROSE = /comment|reason|note|message|description|feedback|details|text/i;

const FORMATS: Record<string, string> = {
  lines: "One on each line.",
  json: "As JSON.",
  file: `Up to ${MOST_UPLOADED_MB} MB.`,
};

function helpOf({ help, control }: FormField): string | undefined {
  const format = !(control.kind === "json" && control.orText) && FORMATS[control.kind];
  return [help, format].filter(Boolean).join(" ") || undefined;
}

function controlView({ key, control }: FormField, attributes: Html, text: string): Html {
  // A browser drops the first line break of a text area.
  const textArea = html`<textarea ${attributes} rows="3">${"\n"}${text}</textarea>`;
  switch (control.kind) {
    case "choice": {
      const options = control.options.map(({ label, value }) => {
        const selected = textOf(value) === text && "selected";
        return html`<option value="${textOf(value)}" ${selected}>${label}</option>`;
      });
      return html`<select ${attributes}><option value="">Choose…</option>${options}</select>`;
    }
    case "file":
      return html`<input ${attributes} type="file" ${control.many && "multiple"}>`;
    case "number":
    case "integer":
      return html`<input ${attributes} type="number" step="${control.kind === "integer" ? 1 : "any"}" value="${text}">`;
    case "string":
      if (!control.format && PROSE.test(key)) return textArea;
      return html`<input ${attributes} type="${INPUT_TYPES[control.format ?? ""] ?? "text"}" value="${text}">`;
    default:
      return textArea;
  }
}

/** `enforced` is false inside an optional group, which may be left blank as a whole. */
function fieldView(field: FormField, id: string, filling: Filling, enforced: boolean): Html {
  const { name, label, control, required } = field;
  const [text, help, error] = [filling.texts.get(name) ?? "", helpOf(field), filling.errors.get(name)];
  // No page can choose a file for its reader, so one that came with a refused form is gone.
  const again =
    control.kind === "file" &&
    filling.texts.has(name) &&
    !error &&
    html`<p class="help"><b>If you chose a file, choose it again.</b></p>`;
  const caption = html`${label}${!required && html` <small>(optional)</small>`}`;
  const notes = html`<div id="${id}-notes">${help && html`<p class="help">${help}</p>`}${again}${error && html`<p class="error">${error}</p>`}</div>`;
  if (control.kind === "verdict") return notes;
  if (control.kind === "group") {
    const inner = control.fields.map((part, index) => fieldView(part, `${id}-${index}`, filling, enforced && required));
    return html`<fieldset><legend>${caption}</legend>${(help || error) && notes}${inner}</fieldset>`;
  }
  const attributes = html`id="${id}" name="${name}" aria-describedby="${id}-notes" aria-invalid="${String(Boolean(error))}"`;
  if (control.kind === "checkbox") {
    const box = html`<input ${attributes} type="checkbox" value="true" ${isTicked(text) && "checked"}>`;
    return html`<div class="field"><label class="tick">${box}${label}</label>${notes}</div>`;
  }
  const needed = enforced && required && control.kind !== "lines" && "required";
  const input = controlView(field, html`${attributes} ${needed}`, text);
  return html`<div class="field"><label for="${id}">${caption}</label>${input}${notes}</div>`;
}

// Enter in a text field presses the first button. That one is disabled, so that Enter cannot approve.
const VERDICT_BUTTONS = html`<button disabled hidden></button>
<button class="primary" name="approved" value="true">Approve</button>
<button name="approved" value="false" formnovalidate>Reject</button>`;

export function formView(fields: readonly FormField[], filling: Filling, hidden?: Html): Html {
  const takesFiles = fields.some(({ control }) => control.kind === "file");
  const asksVerdict = fields.some(({ control }) => control.kind === "verdict");
  return html`<form method="post" ${takesFiles && html`enctype="multipart/form-data"`}>${hidden}
${fields.map((field, index) => fieldView(field, `f${index}`, filling, true))}
<div class="buttons">${asksVerdict ? VERDICT_BUTTONS : html`<button class="primary">${fields.length > 0 ? "Submit" : "Confirm"}</button>`}</div>
</form>`;
}
