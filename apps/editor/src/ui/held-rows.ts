export interface HeldRow<Row> {
  /** As it was when the hold began, or when it first showed. */
  shown: Row;
  /** Undefined once it has left the list. */
  latest: Row | undefined;
}

export const freshRows = <Row>(rows: readonly Row[]): HeldRow<Row>[] =>
  rows.map((row) => ({ shown: row, latest: row }));

/** Each of `held` in its place. With `grows`, rows that are new come after them. */
export function rowsInPlace<Row>(
  held: readonly HeldRow<Row>[],
  rows: readonly Row[],
  keyOf: (row: Row) => string,
  grows: boolean,
): HeldRow<Row>[] {
  const latest = new Map(rows.map((row) => [keyOf(row), row]));
  const known = new Set(held.map(({ shown }) => keyOf(shown)));
  return [
    ...held.map(({ shown }) => ({ shown, latest: latest.get(keyOf(shown)) })),
    ...freshRows(grows ? rows.filter((row) => !known.has(keyOf(row))) : []),
  ];
}
