/**
 * The way from a variable to a part of it. The server keeps these in Go slices, where paths that extend the same
 * prefix can share storage and overwrite each other's last step. That changes its estimates, so the same happens here.
 */
export class SizePath {
  static readonly EMPTY = new SizePath([], 0);

  private constructor(
    private readonly storage: string[],
    private readonly length: number,
  ) {}

  append(step: string): SizePath {
    const isFull = this.length === this.storage.length;
    const storage = isFull ? [...this.storage, ...Array<string>(this.length || 1).fill("")] : this.storage;
    storage[this.length] = step;
    return new SizePath(storage, this.length + 1);
  }

  steps(): string[] {
    return this.storage.slice(0, this.length);
  }
}
