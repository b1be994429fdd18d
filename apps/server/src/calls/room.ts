export interface Place {
  /** Resolves once the place is had, and never if it is left before that. */
  ready: Promise<void>;
  /** Keeps only this much of a place that is had. */
  shrink(size: number): void;
  /** Gives it back, or stops waiting for it. A second call does nothing. */
  leave(): void;
}

interface Waiter {
  size: number;
  admit(): void;
}

/**
 * A bounded amount that is waited for. Owners take turns, so one with a long queue holds up no other. What is larger
 * than the whole room has it alone.
 */
export class Room {
  private taken = 0;
  private readonly queues = new Map<string, Set<Waiter>>();

  constructor(private readonly size: number) {}

  ask(owner: string, size: number): Place {
    let held = 0;
    const waiter = { size, admit: () => {} };
    const ready = new Promise<void>((resolve) => {
      waiter.admit = () => {
        held = size;
        resolve();
      };
    });
    const shrink = (kept: number) => {
      const freed = Math.max(held - kept, 0);
      held -= freed;
      this.taken -= freed;
      this.admit();
    };
    const leave = () => {
      this.queues.get(owner)?.delete(waiter);
      shrink(0);
    };
    this.queues.set(owner, (this.queues.get(owner) ?? new Set<Waiter>()).add(waiter));
    this.admit();
    return { ready, shrink, leave };
  }

  /** An owner who is served goes to the end of the map, where this loop meets it again. */
  private admit(): void {
    for (const [owner, queue] of this.queues) {
      const [next] = queue;
      if (next && this.taken > 0 && this.taken + next.size > this.size) return;
      this.queues.delete(owner);
      if (!next) continue;
      queue.delete(next);
      if (queue.size > 0) this.queues.set(owner, queue);
      this.taken += next.size;
      next.admit();
    }
  }
}
