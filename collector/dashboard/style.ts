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
.tc-copy{user-select:all}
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
input:focus-visible,select:focus-visible,textarea:focus-visible{outline-offset:-1px}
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

export const PAGE_CSS = LAYOUT + FORMS;
