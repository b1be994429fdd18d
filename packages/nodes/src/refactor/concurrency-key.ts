import type { PipelineFile } from "@signalbox/model";

/** Rewrites the one expression of a file that stands in no node. */
export function withKeyRewritten<File extends Pick<PipelineFile, "settings">>(
  file: File,
  rewrite: (key: string) => string,
): File {
  const concurrency = file.settings?.concurrency;
  const key = concurrency?.key && rewrite(concurrency.key);
  if (!concurrency || key === concurrency.key) return file;
  return { ...file, settings: { ...file.settings, concurrency: { ...concurrency, key } } };
}
