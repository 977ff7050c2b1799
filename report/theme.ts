const LIGHT = `color-scheme:light;
--ground:#f6f7f9;--card:#fff;--line:#e3e6eb;--ink:#171c26;--muted:#586174;
--accent:#0b6e63;--on-accent:#fff;--mark:#14a08f;--wash:#e2f4f1;--neutral:#9aa3b2;--neutral-wash:#eef0f4;
--good:#166b34;--good-wash:#e4f5e9;--warn:#834d00;--warn-wash:#fdf2d9;--bad:#b3261e;--bad-wash:#fdeae8;
--shadow:0 1px 2px #171c260d`;

const DARK = `color-scheme:dark;
--ground:#0e1218;--card:#171c25;--line:#2a313d;--ink:#e9ecf1;--muted:#a0aabb;
--accent:#5fd6c5;--on-accent:#06211d;--mark:#2fbfac;--wash:#173837;--neutral:#6b7688;--neutral-wash:#232a36;
--good:#7ddc9a;--good-wash:#15311f;--warn:#f3c56b;--warn-wash:#372b11;--bad:#ff9d94;--bad-wash:#3e1c1a;
--shadow:none`;

/** The path of the logo, a trail of three steps, to be stroked in a 24 by 24 box. */
export const LOGO_PATH = 'M3 19c7 0 4-7 9-7s2-7 9-7M3 19h.01M12 12h.01M21 5h.01';

/** Colours and base styles of the report and the dashboard. Paper always gets the light colours. */
export const THEME_CSS = `
:root{${LIGHT}}
@media screen and (prefers-color-scheme:dark){:root{${DARK}}}
*{box-sizing:border-box}
body{margin:0;background:var(--ground);color:var(--ink);overflow-wrap:break-word;
font:15px/1.5 Inter,system-ui,-apple-system,"Segoe UI",Roboto,"Helvetica Neue",Arial,sans-serif}
h1,h2,h3,h4{margin:0;line-height:1.25;font-weight:650;letter-spacing:-.01em}
h1{font-size:1.6rem}h2{font-size:1.25rem}h3{font-size:1rem}h4{font-size:.875rem}
p{margin:0}
a{color:var(--accent);text-underline-offset:.15em}
:focus-visible{outline:2px solid var(--accent);outline-offset:2px}
code,pre{font:.875em/1.5 ui-monospace,SFMono-Regular,Menlo,Consolas,monospace;
background:var(--neutral-wash);border-radius:4px;padding:.1em .3em}
pre{margin:0;padding:12px;white-space:pre-wrap;overflow-wrap:anywhere}
pre code{padding:0;font-size:1em}
summary{cursor:pointer;color:var(--accent);font-size:.875rem}
table{width:100%;border-collapse:collapse;font-size:.875rem}
th,td{padding:7px 0 7px 16px;text-align:left;border-top:1px solid var(--line)}
th:first-child,td:first-child{padding-left:0}
thead th{border:0;padding-top:0;color:var(--muted);font-size:.75rem;font-weight:600;vertical-align:bottom}
tbody th{font-weight:400}
.number{text-align:right;font-variant-numeric:tabular-nums}
td.number{white-space:nowrap}
.page{max-width:1120px;margin:0 auto;padding:0 20px}
.topbar{background:var(--card);border-bottom:1px solid var(--line)}
.topbar .page{display:flex;flex-wrap:wrap;align-items:center;gap:4px 24px;padding-block:10px}
.topbar nav{display:flex;flex-wrap:wrap;gap:4px 18px;font-size:.875rem}
.topbar nav a{color:var(--muted);text-decoration:none;padding:2px 0}
.topbar nav a:hover,.topbar nav a[aria-current]{color:var(--ink);box-shadow:0 2px var(--mark)}
.brand{display:flex;align-items:center;gap:8px;margin-right:auto;color:var(--ink);font-weight:700;text-decoration:none}
.brand svg{width:22px;height:22px;fill:none;stroke:var(--mark);stroke-width:3;stroke-linecap:round}
.stack,.card{display:flex;flex-direction:column;gap:16px;min-width:0}
.card{gap:12px;padding:20px;background:var(--card);border:1px solid var(--line);border-radius:10px;box-shadow:var(--shadow)}
.columns{display:grid;gap:16px;grid-template-columns:repeat(auto-fit,minmax(min(100%,420px),1fr))}
.scroll{overflow-x:auto}
.muted{color:var(--muted)}
.small{font-size:.8125rem}
.badge{display:inline-block;padding:1px 9px;border-radius:99px;font-size:.75rem;font-weight:600;letter-spacing:0;
background:var(--neutral-wash);color:var(--muted)}
.notice{padding:10px 14px;border-radius:8px;font-size:.875rem;background:var(--neutral-wash)}
.good{background:var(--good-wash);color:var(--good)}
.warn{background:var(--warn-wash);color:var(--warn)}
.bad{background:var(--bad-wash);color:var(--bad)}
@media (max-width:600px){.page{padding-inline:12px}.card{padding:14px}th,td{padding-left:10px}}
`;
