/** Sessions over these lists of pages, a minute apart. */
export function sessionsOver(visits, start = Date.UTC(2026, 0, 5), gap = 60_000) {
  return visits.map((pages, index) => ({
    id: `s${start}-${index}`,
    views: pages.map((page, step) => ({ page, time: start + index * gap + step })),
  }));
}

export function viewsCsv(sessions) {
  const rows = sessions.flatMap(({ id, views }) =>
    views.map(({ page, time }) => `${id},${new Date(time).toISOString()},${page}`),
  );
  return ['session,time,url', ...rows, ''].join('\n');
}
