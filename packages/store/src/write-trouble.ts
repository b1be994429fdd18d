/** After this the next write must show it again: an instance that reports ill may be sent none. */
export const REMEMBERED_MILLISECONDS = 30_000;

/** Whether the last write was refused for a cause that no read would show, such as a full disk. */
export class WriteTrouble {
  private since: number | undefined;

  constructor(private readonly now: () => number = Date.now) {}

  get present(): boolean {
    return this.since !== undefined && this.now() - this.since < REMEMBERED_MILLISECONDS;
  }

  note(): void {
    this.since = this.now();
  }

  clear(): void {
    this.since = undefined;
  }
}
