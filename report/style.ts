/** A card spans grid rows by the length of its list, so that two short ones sit beside a long one. */
const MASONRY = [1, 2, 3, 4, 5].map((rows) => `.tall-${rows}{grid-row:span ${rows + 3}}`).join('');

const LAYOUT = `
.report :is(ul,ol,dl,dd){margin:0;padding:0;list-style:none}
.report :is(.card,.notice,h1){overflow-wrap:anywhere}
.report .number{overflow-wrap:normal}
.notice code{padding:0;background:none}
.report .card>p{font-size:.875rem}
.report h4{margin-bottom:6px;color:var(--muted);font-size:.75rem;font-weight:600;letter-spacing:0}
.report h4.task{margin:4px 0 0;color:var(--ink);font-size:.875rem}
.report h4 .badge{margin-left:6px}
.masthead{display:flex;flex-wrap:wrap;align-items:end;justify-content:space-between;gap:10px 24px;padding:20px 0 14px}
.masthead h1{margin-bottom:2px}
.together{display:inline-block}
.masthead .badge{margin-left:4px;vertical-align:middle}
.masthead nav{display:flex;max-width:100%;flex-wrap:wrap;gap:4px 16px;font-size:.8125rem;font-weight:500}
.masthead nav a{text-decoration:none;padding:2px 0}
.masthead nav a:hover{text-decoration:underline}
.part{margin-top:48px;scroll-margin-top:16px}
.heading{display:grid;grid-template-columns:1fr auto;align-items:baseline;gap:4px 12px}
.heading p{grid-column:1/-1;text-wrap:pretty}
.part>.heading p{font-size:.875rem}
.interlude{margin-top:20px}
.colophon{padding-block:32px}
.unseen{position:absolute;clip-path:inset(50%);width:1px;height:1px;overflow:hidden}
.report .columns:not(.troubles:has(>:not(.tall-5)))>:last-child:nth-child(odd),.troubles>:only-child{grid-column:1/-1}
${MASONRY}
.troubles .bar{--tone:var(--warn-wash)}
.apart{gap:20px 40px}
.apart .stack{gap:10px}
.headlines{display:grid;gap:16px;grid-template-columns:1fr 1fr 1.35fr}
.report details{margin-top:6px}
.report details[open]>summary{margin-bottom:10px}
.download{font-weight:500;text-decoration:none}
`;

const PARTS = `
.name{color:inherit;text-decoration:none;unicode-bidi:isolate}
a.name:hover{text-decoration:underline}
.words .name{font-weight:600}
.stats{display:grid;grid-auto-flow:column;grid-auto-columns:1fr;gap:14px 20px}
.stats>div+div{padding-left:20px;border-left:1px solid var(--line)}
.stats dt{color:var(--muted);font-size:.75rem;font-weight:600}
.figure{font-size:1.5rem;font-weight:700;line-height:1.3;letter-spacing:-.02em;overflow-wrap:normal}
.report :is(.ruled,.suggestion .stats){margin-top:auto;padding-top:14px;border-top:1px solid var(--line)}
:is(.ruled,.suggestion) .figure{font-size:1.25rem}
.suggestion h3{font-weight:400;line-height:1.4}
.items{display:grid;text-wrap:pretty;gap:12px;font-size:.875rem;line-height:1.4}
.items li{display:grid;grid-template-columns:24px 1fr;gap:10px}
.token{height:24px;margin-top:-2px;border-radius:50%;font-size:.8125rem;font-weight:700;line-height:24px;text-align:center}
a.token{background:var(--wash);color:var(--accent);text-decoration:none}
.contest{display:grid;grid-template-columns:auto 1fr 2.75em;align-items:center;gap:0 10px}
.leads{font-weight:700}
.preferences{grid-template-columns:fit-content(40%) 1fr auto;row-gap:2px}
.preferences .meter{height:7px}
.preference+.preference{margin-top:6px}
.contest h4{grid-column:1/-1;margin-bottom:2px}
.rows :is(th,td){vertical-align:middle;padding-block:6px}
.rows thead th{padding-top:0;vertical-align:bottom}
.rows .number{width:5.75rem}
.under{display:block;color:var(--muted);font-size:.75rem;line-height:1.2}
.detail{padding:2px 8px 0}
.trail,.keywords{display:flex;flex-wrap:wrap;gap:4px 6px;font-size:.8125rem}
.trail li{display:flex;align-items:center;gap:6px;min-width:0}
.trail li+li::before{content:"→";color:var(--muted)}
.trail .name{padding:2px 8px;border-radius:5px;background:var(--neutral-wash)}
.keywords li{padding:2px 10px;border-radius:99px;background:var(--wash);color:var(--accent);font-weight:550}
.report .trail+.keywords{margin-top:4px;gap:0 10px;padding-left:8px}
.trail+.keywords li{padding:0;background:none;font-size:.75rem}
.group{gap:16px}
.group .heading{row-gap:0}
.share{font-size:1.25rem;line-height:1}
.facets{display:grid;grid-template-columns:repeat(2,minmax(0,1fr));gap:16px 24px}
.shares{display:grid;grid-template-columns:minmax(0,1fr);gap:3px}
.shares li{display:grid;grid-template-columns:minmax(0,1fr) 2.75em;align-items:center;gap:6px}
.shares .bar>div{padding-block:2px;overflow:hidden;text-overflow:ellipsis;white-space:nowrap}
.notes{display:grid;gap:6px}
`;

const CHARTS = `
.report svg{display:block;overflow:visible}
.report svg text{fill:var(--muted);font-size:11.5px}
.mark{--tone:var(--mark)}.neutral{--tone:var(--neutral)}.leaving{--tone:#e8925a}
.report :is(rect,circle){fill:var(--tone)}
.rule{stroke:var(--line)}
.legend{display:flex;flex-wrap:wrap;gap:2px 16px;color:var(--muted);font-size:.75rem}
.legend li::before{content:"";display:inline-block;width:9px;height:9px;margin-right:6px;border-radius:2px;background:var(--tone)}
.bar{position:relative;--tone:var(--wash)}
.bar svg{position:absolute;width:100%;height:100%}
.bar>div{position:relative;padding:4px 8px}
.meter{width:100%;height:10px}
.report .track{fill:var(--neutral-wash)}
.report :is(.contest,.rows) .track{fill:none}
.meter line{stroke:var(--ink);stroke-width:1.5}
.chart{display:grid;gap:6px;padding:6px 2px 0 40px}
.caption{margin:-10px 0 -4px;font-size:11.5px;text-align:right}
.chart>svg,.preference,.flow{width:100%}
.curve{fill:none;stroke:var(--tone);stroke-width:2;stroke-linejoin:round;vector-effect:non-scaling-stroke}
.wash{fill:var(--mark);opacity:.12}
.point line{stroke:transparent;stroke-width:16}
.point circle{opacity:0}
.point:hover circle,.dotted circle{opacity:1}
.flow{min-width:680px}
.swipe{display:none}
.report .flow .step{fill:var(--ink);font-size:12.5px;font-weight:600}
.ribbon{fill:var(--tone);opacity:.26}
.ribbon.neutral{opacity:.17}
.ribbon:hover{opacity:.55}
.flow foreignObject{pointer-events:none}
.label{display:flex;gap:6px;padding-left:6px;font-size:12px;line-height:20px;white-space:nowrap}
.label span{text-shadow:0 0 3px var(--card),0 0 3px var(--card),0 0 3px var(--card)}
.label :first-child{overflow:hidden;text-overflow:ellipsis;font-weight:500}
.map{width:100%;margin-inline:auto}
.report .map.narrow{display:none;max-width:420px}
.report .map circle{fill:var(--accent);stroke:var(--card);stroke-width:2.5}
.way path{fill:none;stroke:var(--mark)}
.way polygon{fill:var(--mark)}
.way:hover{opacity:1}
.place{display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:2;overflow:hidden;
font-size:12px;font-weight:500;line-height:15px;text-align:center}
.place span{padding:0 3px;border-radius:3px;background:color-mix(in srgb,var(--card) 85%,transparent);
-webkit-box-decoration-break:clone;box-decoration-break:clone}
`;

const MEDIA = `
@media screen and (max-width:900px){
.headlines{grid-template-columns:minmax(0,1fr)}
.report .map.wide{display:none}.report .map.narrow{display:block}
}
@media screen and (max-width:600px){
.part{margin-top:36px}
.swipe{display:block}
.stats:has(>:nth-child(4)),.ruled{grid-auto-flow:row;grid-template-columns:1fr 1fr}
.figure{font-size:1.25rem}
.rows .number{width:4.25rem}
.facets{column-gap:12px}
.shares li{grid-template-columns:minmax(0,1fr) auto}
.masthead nav{flex-wrap:nowrap;overflow-x:auto;white-space:nowrap}
}
@media print,(max-width:600px){
.report .trail{display:block}
.trail li,.trail .name{display:inline;padding:0;background:none}
.trail li+li::before{content:" →\\a0";color:var(--accent)}
.report .trail+.keywords{padding:0}
.stats{gap:12px}
.stats>div+div{padding:0;border:0}
}
@page{margin:14mm 12mm}
@media print{
html{font-size:13px;-webkit-print-color-adjust:exact;print-color-adjust:exact}
body{background:none;font-size:1rem}
.page{max-width:none;padding-inline:0}
.masthead nav,.topbar nav,.download,.report details:not([open]){display:none}
.card{padding:12px;box-shadow:none;break-inside:avoid}
.heading{break-after:avoid;break-inside:avoid}
.part{margin-top:24px}
.report .stack:is(section){display:block}
.report section>*+*{margin-top:12px}
.columns{gap:12px;grid-template-columns:repeat(2,minmax(0,1fr))}
.apart{column-gap:28px}
.flow{min-width:0}
.label span{text-shadow:none}
.scroll{overflow:visible}
.colophon{padding-block:12px 0}
}
`;

export const REPORT_CSS = LAYOUT + PARTS + CHARTS + MEDIA;
