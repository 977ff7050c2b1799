/** The bar on top, which the report's page wears too. */
export const HEADER_CSS = `
.tc-header{background:var(--card);border-bottom:1px solid var(--line)}
.tc-top{display:flex;flex-wrap:wrap;align-items:center;gap:6px 12px;padding-block:12px}
.tc-top .brand{margin:0}
.tc-site{font-weight:600;min-width:0}
.tc-site::before{content:"/";margin-right:12px;color:var(--neutral);font-weight:400}
.tc-top nav{display:flex;gap:18px;margin-left:auto;font-size:.875rem}
.tc-top nav a,.tc-top nav button{padding:2px 0;border:0;background:none;color:var(--muted);font:inherit;text-decoration:none;cursor:pointer}
.tc-tabs{display:flex;gap:26px;overflow-x:auto;font-size:.875rem;font-weight:500;white-space:nowrap}
.tc-tabs a{padding:4px 0 10px;color:var(--muted);text-decoration:none;outline-offset:-2px}
.tc-top nav a:hover,.tc-top nav button:hover,.tc-tabs a:hover{color:var(--ink)}
.tc-tabs a[aria-current]{color:var(--ink);box-shadow:inset 0 -2px var(--mark)}
.tc-banner{margin-top:16px}
.notice a{color:inherit}
@media (max-width:600px){.tc-tabs{gap:10px;justify-content:space-between}
.tc-site{order:1;width:100%}.tc-site::before{content:none}}
@media print{.tc-header,.tc-banner{display:none}}
`;

const LAYOUT = `
.tc-main{padding-block:28px 64px;gap:20px}
.tc-heading{display:flex;flex-wrap:wrap;align-items:center;justify-content:space-between;gap:12px 24px}
.tc-heading p{margin-top:4px;max-width:72ch;color:var(--muted)}
.tc-heading>div{flex:1 1 260px;min-width:0}
.tc-narrow{width:100%;max-width:640px;margin-inline:auto}
.tc-login{max-width:400px;margin-top:8vh}
.tc-row{display:flex;flex-wrap:wrap;align-items:center;gap:8px 12px}
.tc-empty{align-items:center;padding-block:48px;text-align:center}
.tc-empty p{max-width:56ch;color:var(--muted)}
.card h2{font-size:1.05rem}
.tc-snippet{display:flex;align-items:start;gap:8px}
.tc-snippet pre{flex:1;min-width:0;padding:9px 12px;border-radius:7px;font-size:.8125rem;user-select:all}
.tc-stats{display:grid;grid-template-columns:repeat(auto-fit,minmax(130px,1fr));gap:16px 20px;margin:0}
.tc-stats dt{color:var(--muted);font-size:.75rem;font-weight:600}
.tc-stats dd{margin:0}
.tc-figure{font-size:1.5rem;font-weight:700;line-height:1.3;letter-spacing:-.02em}
.tc-under{display:block;color:var(--muted);font-size:.75rem;font-weight:400;overflow-wrap:anywhere}
.tc-links{display:grid;grid-template-columns:repeat(auto-fill,minmax(140px,1fr));gap:6px 16px;margin:0;padding:0;list-style:none;font-size:.875rem}
.tc-main tbody th,.tc-main .notice{overflow-wrap:anywhere}
.notice code{padding:0;background:none;font-weight:600;white-space:nowrap}
[hidden]{display:none!important}
.tc-hidden{position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)}
.scroll{position:relative}
.tc-nowrap,.badge{white-space:nowrap}
`;

const FORMS = `
.tc-field{display:flex;flex-direction:column;gap:4px;min-width:0}
.tc-field label{font-size:.875rem;font-weight:600}
.tc-fields{display:grid;gap:16px;grid-template-columns:repeat(auto-fit,minmax(min(100%,200px),1fr))}
input,select,textarea{width:100%;min-height:38px;padding:7px 10px;border:1px solid var(--neutral);border-radius:7px;
background:var(--card);color:inherit;font:inherit}
input,select{height:38px}
select{appearance:none;padding-right:30px;text-overflow:ellipsis;background:var(--card) right 10px center/10px no-repeat
url("data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 10 6'%3E%3Cpath d='m1 1 4 4 4-4' fill='none' stroke='%23828b9c' stroke-width='1.6' stroke-linecap='round'/%3E%3C/svg%3E")}
input:focus-visible,select:focus-visible,textarea:focus-visible{outline-offset:-1px}
details[open]>summary{margin-bottom:12px}
textarea{resize:vertical}
::placeholder{color:var(--neutral)}
.tc-button{display:inline-block;align-self:start;min-height:38px;padding:8px 16px;border:1px solid var(--accent);border-radius:7px;
background:var(--accent);color:var(--on-accent);font:inherit;font-size:.875rem;font-weight:600;text-decoration:none;white-space:nowrap;cursor:pointer}
.tc-button:hover{filter:brightness(1.1)}
.tc-button:disabled{opacity:.55;cursor:default}
.tc-quiet{border-color:var(--line);background:var(--card);color:var(--ink);box-shadow:var(--shadow)}
.tc-danger{border-color:var(--bad);background:none;color:var(--bad)}
td .tc-button{min-height:0;padding:3px 10px}
`;

const SITES = `
.tc-sites{display:grid;gap:16px;grid-template-columns:repeat(auto-fill,minmax(min(100%,300px),1fr))}
.tc-sites .card{position:relative;gap:10px}
.tc-sites .card:hover{border-color:var(--mark)}
.tc-sites h2 a{color:inherit;text-decoration:none}
.tc-sites h2 a::after{content:"";position:absolute;inset:0}
.tc-sites .tc-row{margin-top:auto;justify-content:space-between}
.tc-spark{width:100%;height:56px;overflow:visible}
.tc-spark polyline{fill:none;stroke:var(--mark);stroke-width:2;stroke-linejoin:round;vector-effect:non-scaling-stroke}
.tc-spark polygon{fill:var(--mark);opacity:.12}
.tc-spark line{stroke:var(--line);stroke-width:2;stroke-dasharray:4 4;vector-effect:non-scaling-stroke}
.tc-steps{margin:0;padding:0;list-style:none;counter-reset:step}
.tc-steps>li{position:relative;padding-left:60px;counter-increment:step}
.tc-steps>li::before{content:counter(step);position:absolute;left:18px;top:17px;width:28px;border-radius:50%;
background:var(--neutral-wash);color:var(--muted);font-size:.875rem;font-weight:700;line-height:28px;text-align:center}
.tc-steps>.tc-done::before{content:"✓";background:var(--accent);color:var(--on-accent)}
.tc-waiting::before{content:"";display:inline-block;width:8px;height:8px;margin-right:8px;border-radius:50%;background:var(--mark)}
@media (prefers-reduced-motion:no-preference){.tc-waiting::before{animation:tc-pulse .9s infinite alternate}}
@keyframes tc-pulse{to{opacity:.2}}
.tc-setting{display:grid;grid-template-columns:240px minmax(0,1fr);gap:16px 40px}
.tc-setting>:first-child p{margin-top:4px}
@media (max-width:760px){.tc-setting{grid-template-columns:minmax(0,1fr)}}
@media (max-width:600px){.tc-steps>li{padding:14px}.tc-steps>li::before{left:14px;top:11px}.tc-steps h2{padding-left:38px}
.tc-snippet{flex-direction:column;align-items:stretch}.tc-wide{display:none}}
`;

const EXPLORER = `
.tc-filters{display:grid;align-items:end;gap:12px;grid-template-columns:repeat(3,minmax(0,1fr)) minmax(0,1.3fr) auto}
.tc-link{grid-template-columns:170px 1fr 1fr auto}
.tc-filters .tc-button{align-self:end}
.tc-filters label{color:var(--muted);font-size:.75rem}
.tc-filters :is(select,input){font-size:.875rem}
.tc-chip{padding:2px 10px;border-radius:99px;background:var(--neutral-wash);color:var(--ink);font-size:.8125rem;text-decoration:none}
.tc-chip:hover,.tc-chip[aria-current]{background:var(--wash);color:var(--accent)}
.tc-switch{display:flex;padding:3px;border-radius:9px;background:var(--line);font-size:.875rem;font-weight:550}
.tc-switch a{padding:5px 14px;border-radius:7px;color:var(--ink);text-decoration:none}
.tc-switch a[aria-current]{background:var(--card);box-shadow:var(--shadow)}
.tc-trail{display:flex;align-items:stretch;gap:12px;padding-bottom:8px;overflow-x:auto}
.tc-trail>.card{flex:1 0 250px;max-width:420px;gap:10px;padding:14px;scroll-margin:400px 0 0}
.tc-trail h2{font-size:.875rem}
.tc-trail input{height:32px;min-height:0;padding-block:4px;font-size:.875rem}
.tc-trail .tc-hint{justify-content:center;max-width:none;font-size:.875rem;border-style:dashed;background:none;box-shadow:none;text-align:center}
.tc-bars{display:grid;grid-template-columns:minmax(0,1fr);gap:3px;margin:0;padding:0;list-style:none}
.tc-bar{position:relative;display:flex;align-items:center;gap:8px;min-height:32px;padding:4px 8px;border-radius:6px;
color:inherit;font-size:.8125rem;line-height:1.3;text-decoration:none;overflow:hidden}
.tc-bar svg{position:absolute;inset:0;width:100%;height:100%;fill:var(--wash)}
.tc-bar>span{position:relative;font-variant-numeric:tabular-nums}
.tc-bar .tc-label{flex:1;min-width:0}
.tc-label>*{display:block;overflow:hidden;text-overflow:ellipsis;white-space:nowrap}
.tc-share{width:3.1em;color:var(--muted);text-align:right}
a.tc-bar:hover{box-shadow:0 0 0 1px var(--mark)}
a.tc-bar[aria-current]{box-shadow:0 0 0 2px var(--mark);font-weight:600}
.tc-rest{background:var(--neutral-wash)}
a.tc-rest .tc-label{color:var(--accent)}
@media (max-width:760px){.tc-filters{grid-template-columns:1fr 1fr}.tc-link{grid-template-columns:1fr}.tc-filters .tc-button{grid-column:1/-1}
.tc-trail{flex-direction:column}.tc-trail>.card{flex:none;max-width:none;scroll-margin:80px 0 0}
.tc-trail>.card:has(a[aria-current]) li:not(:has([aria-current])){display:none}
.tc-bar[aria-current]::after{content:"✕";position:relative;color:var(--muted)}}
`;

export const PAGE_CSS = LAYOUT + FORMS + SITES + EXPLORER;
