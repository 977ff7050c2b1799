let engagedMs = 0;
/** Zero while the page is hidden. */
let visibleSince = 0;

/** The time that the current view has been visible. Call it whenever the page is shown or hidden, too. */
export function measureEngagement(): number {
  const now = performance.now();
  if (visibleSince) engagedMs += now - visibleSince;
  visibleSince = document.hidden ? 0 : now;
  return Math.floor(engagedMs);
}

export function resetEngagement(): void {
  engagedMs = 0;
}
