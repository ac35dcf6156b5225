export type EndTurn = () => void;

/** Shares out a capacity in order of arrival. */
export class Turns {
  private used = 0;
  private readonly waiting = new Set<{ weight: number; start(): void }>();

  constructor(
    private readonly capacity: number,
    private readonly maxWaiting: number,
  ) {}

  /** Resolves to null if too many are waiting, or the turn does not come in time. */
  take(asked: number, withinMs: number): Promise<EndTurn | null> {
    const weight = Math.min(asked, this.capacity);
    if (!this.waiting.size && this.fits(weight)) return Promise.resolve(this.begin(weight));
    if (this.waiting.size >= this.maxWaiting) return Promise.resolve(null);

    return new Promise((resolve) => {
      const timer = setTimeout(() => {
        this.waiting.delete(waiter);
        resolve(null);
        this.startNext();
      }, withinMs);
      const start = (): void => {
        clearTimeout(timer);
        resolve(this.begin(weight));
      };
      const waiter = { weight, start };
      this.waiting.add(waiter);
    });
  }

  private fits(weight: number): boolean {
    return this.used + weight <= this.capacity;
  }

  private begin(weight: number): EndTurn {
    this.used += weight;
    return () => {
      this.used -= weight;
      this.startNext();
    };
  }

  private startNext(): void {
    for (const waiter of this.waiting) {
      if (!this.fits(waiter.weight)) return;
      this.waiting.delete(waiter);
      waiter.start();
    }
  }
}
