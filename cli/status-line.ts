const CLEAR_LINE = '\r\u001b[K';

/** One line of progress on stderr. A terminal sees it change; a log gets a line now and then. */
export class StatusLine {
  private readonly interval = process.stderr.isTTY ? 200 : 5000;
  private shownAt = performance.now();
  private isShown = false;

  show(text: () => string): void {
    if (performance.now() - this.shownAt < this.interval) return;
    this.shownAt = performance.now();
    this.isShown = true;
    process.stderr.write(process.stderr.isTTY ? CLEAR_LINE + text() : `${text()}\n`);
  }

  clear(): void {
    if (this.isShown && process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
  }
}
