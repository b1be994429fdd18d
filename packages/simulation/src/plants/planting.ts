/** A change to one of the engine's source files, made only in what a bundler reads. */
export interface Edit {
  /** Under packages/engine/src. */
  file: string;
  from: string;
  to: string;
}

export function edited(source: string, { file, from, to }: Edit): string {
  if (!source.includes(from)) throw new Error(`${file} no longer has "${from}". Bring the plant up to date.`);
  return source.replace(from, () => to);
}

/** A plugin for rolldown or Vite. */
export const planting = (edits: Edit[]) => ({
  name: "planting",
  enforce: "pre" as const,
  transform: (source: string, path: string) =>
    edits.filter(({ file }) => path.endsWith(`/engine/src/${file}`)).reduce(edited, source),
});
