/** The pages of an imaginary botanic garden, the best known first. `[words](/path)` is a link. */
export const SAMPLE_PAGES: [url: string, title: string, body: string][] = [
  [
    '/',
    'Larkfield Botanic Garden',
    'Forty acres of borders, woodland and glass on the edge of town, open every day of the year but one. This month the [rose garden](/gardens/roses) is at its best, the [holiday club](/families/holiday-club) has places left, and the [glasshouse](/weddings/glasshouse) can be hired for the evening. Behind the scenes we run a [herbarium](/science/herbarium). Check the [opening hours](/visit/hours) before you set out.',
  ],
  [
    '/visit',
    'Plan your visit',
    'Most people stay about three hours. A family ticket covers two adults and up to four children, and you are welcome to bring a picnic. The main paths are level, and there is a bench every hundred metres.',
  ],
  [
    '/gardens',
    'The gardens',
    'Five gardens lie along one circular path. Each has its own soil and its own season, from the first bulbs in February to the last roses in November. Labels say what we sow, how we prune and which compost we use.',
  ],
  [
    '/families',
    'Families',
    'There is plenty here for children: a playground among the oaks, a treasure trail that changes every holiday, and lawns made for a picnic. A family ticket lets you come and go all day, and toddlers come free.',
  ],
  [
    '/advice',
    'Growing advice',
    'What works in our beds will work in yours. These guides cover soil, compost and mulch, when to sow seeds and plant bulbs, and how to prune a rose without fear. Each is revised at the end of the season.',
  ],
  [
    '/weddings',
    'Weddings',
    'Hold your wedding in the garden. We are a licensed venue with three settings for the ceremony and room for 180 guests at the reception. Catering is done in our own kitchen, and we host only one wedding a day.',
  ],
  [
    '/science',
    'Science',
    'Our research is on the conservation of wild plant species. The herbarium lends specimens to other institutions, the laboratory works on taxonomy, and every dataset that we publish is free to use.',
  ],
  [
    '/gardens/roses',
    'The rose garden',
    'Nine hundred roses grow here in heavy clay soil, old shrub roses along the walls and modern ones in the middle. They flower so freely because we prune hard in February and [mulch](/advice/mulch) with our own [compost](/advice/compost) in March. The arbour is a favourite for [photographs](/weddings/photographs).',
  ],
  [
    '/visit/tickets',
    'Tickets and prices',
    'An adult ticket is £12, and a ticket for children is £5. Toddlers come free. A family ticket is £28 and includes the [playground](/families/playground) and the [treasure trail](/families/treasure-trail). If you expect to come three times in a year, [membership](/visit/membership) costs less. See the [opening hours](/visit/hours) for last entry.',
  ],
  [
    '/weddings/glasshouse',
    'Weddings in the glasshouse',
    'Our largest venue seats 120 guests for a ceremony under the palms, whatever the weather. While the guests have drinks on the terrace, we reset the room for the reception and the banquet. For a smaller wedding, consider the [orchard](/weddings/orchard). Read about [catering](/weddings/catering) and [photographs](/weddings/photographs).',
  ],
  [
    '/families/playground',
    'The woodland playground',
    'The playground has rope bridges and a tree house for older children, and a fenced sandpit for toddlers. It is included in every [ticket](/visit/tickets). The [picnic lawn](/families/picnics) is next to it, and the [treasure trail](/families/treasure-trail) starts at the playground gate.',
  ],
  [
    '/advice/compost',
    'Making compost',
    'Good compost is half green and half brown, kept as damp as a wrung-out sponge and turned twice. In six months it is ready to dig into the [soil](/advice/soil) or to spread as [mulch](/advice/mulch). Sieved compost is fine enough to [sow seeds](/advice/seeds) in. We sell the [bins that we use](/shop/compost-bins).',
  ],
  [
    '/science/herbarium',
    'The herbarium',
    'The herbarium holds 210,000 pressed specimens of 31,000 species, the oldest collected in 1794. It supports research in [taxonomy](/science/taxonomy) and conservation. Search the [catalogue](/science/catalogue) for a specimen, or ask for a [loan](/science/loans).',
  ],
  [
    '/visit/hours',
    'Opening hours',
    'The gates open at ten. They close at six from April to October and at four in winter, and the last [ticket](/visit/tickets) is sold an hour before. The playground opens an hour early for children in every school holiday. See [how to get here](/visit/getting-here).',
  ],
  [
    '/advice/pruning-roses',
    'How to prune roses',
    'Prune a bush rose in late winter. Take out dead and crossing stems, then cut the rest by half, just above a bud that faces outwards. Prune a rambling rose after it flowers. Afterwards feed the [soil](/advice/soil) and lay a thick [mulch](/advice/mulch). New roses are easy to raise from [cuttings](/advice/cuttings).',
  ],
  [
    '/families/holiday-club',
    'Holiday club',
    'In every school holiday, children from six to eleven can spend the day with us building dens, dipping the pond and making crafts. Send them with a picnic and boots. Each day ends in the [playground](/families/playground). Younger children are welcome at the [toddler mornings](/families/toddlers).',
  ],
  [
    '/weddings/prices',
    'Wedding prices',
    'Venue hire for a ceremony alone starts at £900. A whole wedding, with ceremony and evening reception, is £3,400 on a weekday and £4,800 on a Saturday. [Catering](/weddings/catering) is charged for each guest, and a marquee is extra. [Ask about a date](/weddings/enquire).',
  ],
  [
    '/advice/seeds',
    'Sowing seeds',
    'Sow seeds thinly in fine [compost](/advice/compost), and cover each seed with its own depth of soil. Water from below. Sow hardy seeds outside once weeds begin to grow, which shows that the [soil](/advice/soil) is warm. See the results in the [kitchen garden](/gardens/kitchen).',
  ],
  [
    '/science/conservation',
    'Conservation',
    'One in five native species is in decline. Our conservation research counts the populations that are left, raises plants in the [laboratory](/science/laboratory) and returns them to the wild. Each species has a specimen in the [herbarium](/science/herbarium) and a public [dataset](/science/datasets).',
  ],
  [
    '/families/treasure-trail',
    'The treasure trail',
    'Children collect a map at the gate and hunt for ten brass beetles. The treasure trail takes a family about an hour, suits a pushchair, and ends with a badge at the [café](/visit/cafe). There is a new treasure every holiday. It is free with a [ticket](/visit/tickets).',
  ],
  [
    '/visit/getting-here',
    'Getting here',
    'The number 14 bus stops at the gate, and the station is a walk of twenty minutes along the river. Parking is free with a [ticket](/visit/tickets), and the wide family bays are nearest the entrance. Read about [step-free access](/visit/access).',
  ],
  [
    '/weddings/orchard',
    'Weddings in the orchard',
    'An outdoor ceremony for up to 60 guests, between rows of old apple trees. A marquee stands ready from May to September for the reception, or for the ceremony if it rains. It is our quietest wedding venue. See the [prices](/weddings/prices) and the [catering](/weddings/catering).',
  ],
  [
    '/advice/soil',
    'Know your soil',
    'Squeeze a handful of damp soil. Clay soil holds its shape, and sandy soil falls apart. Both improve with [compost](/advice/compost) and a yearly [mulch](/advice/mulch). Roses like clay, while most [bulbs](/advice/bulbs) need soil that drains.',
  ],
  [
    '/science/catalogue',
    'Specimen catalogue',
    'Two thirds of the herbarium has been scanned. Each specimen is listed by species, place and year, under the names of current [taxonomy](/science/taxonomy). The whole catalogue is available as a [dataset](/science/datasets), and specimens can be sent on [loan](/science/loans) for research.',
  ],
  [
    '/families/picnics',
    'Picnics',
    'You may picnic on any mown lawn. The picnic tables by the [playground](/families/playground) have shade, a tap and high chairs for toddlers. The [café](/visit/cafe) packs a family picnic to order, with smaller boxes for children. Please leave barbecues at home.',
  ],
  [
    '/weddings/catering',
    'Wedding catering',
    'Our catering uses what the [kitchen garden](/gardens/kitchen) grows. Choose a seated banquet, a buffet or a standing reception, and taste it all before the wedding. We cater for any diet that your guests have. Catering for a banquet starts at £58 a guest. [Ask about a date](/weddings/enquire).',
  ],
  [
    '/advice/bulbs',
    'Planting bulbs',
    'Plant spring bulbs in autumn, three times as deep as the bulb is tall. In wet [soil](/advice/soil), set each bulb on grit. Leave the foliage until it yellows, then mulch with [compost](/advice/compost). Our own bulbs fill the [woodland](/gardens/woodland) in March.',
  ],
  [
    '/gardens/kitchen',
    'The kitchen garden',
    'Inside these walls we sow two hundred kinds of vegetable and save our own [seeds](/advice/seeds). The soil has not been dug for twelve years: we spread [compost](/advice/compost) as a mulch and let the worms work. The harvest goes to the [café](/visit/cafe).',
  ],
  [
    '/advice/mulch',
    'Why and when to mulch',
    'A mulch keeps water in the soil and weeds out of it. Spread five centimetres of [compost](/advice/compost) or leaf mould on damp [soil](/advice/soil) in spring. Keep the mulch clear of rose stems, and away from where you mean to sow [seeds](/advice/seeds).',
  ],
  [
    '/families/toddlers',
    'Toddler mornings',
    'Every Tuesday, toddlers and their families join us for songs, stories and muddy crafts. Children under five need no [ticket](/visit/tickets). We finish with a picnic at the [playground](/families/playground). Older children can join the [holiday club](/families/holiday-club).',
  ],
  [
    '/science/datasets',
    'Open datasets',
    'Each dataset comes as a table with a description of its columns. They cover herbarium specimens, flowering dates since 1952, and counts of the species in our [conservation](/science/conservation) work. Cite the dataset if you use it in research. Single specimens are in the [catalogue](/science/catalogue).',
  ],
  [
    '/weddings/enquire',
    'Ask about a wedding date',
    'Tell us the month of your wedding, the number of guests, and whether you want a ceremony, a reception or both. We answer within two days, show you each venue, and hold your date for a fortnight. The [prices](/weddings/prices) are fixed once you book.',
  ],
  [
    '/visit/cafe',
    'The café',
    'The café serves soup, salads and cake from ten until half an hour before closing. There are half portions for children and high chairs for toddlers, and we can pack any order as a [picnic](/families/picnics). You need no ticket to come in.',
  ],
  [
    '/science/taxonomy',
    'Taxonomy',
    'Taxonomy decides where one species ends and the next begins. Our research compares [herbarium](/science/herbarium) specimens with gene sequences from the [laboratory](/science/laboratory), and has described 41 new species of sedge and bramble.',
  ],
  [
    '/advice/cuttings',
    'Taking cuttings',
    'In autumn, cut a rose stem as thick as a pencil and push two thirds of it into gritty [soil](/advice/soil). Softer cuttings root in a pot of [compost](/advice/compost) under a bag. Unlike [seeds](/advice/seeds), cuttings give an exact copy. Do not prune them in their first year.',
  ],
  [
    '/weddings/photographs',
    'Wedding photographs',
    'Every wedding has the garden to itself after closing. Most couples slip away between the ceremony and the reception, while their guests are on the terrace. The [rose garden](/gardens/roses) and the [glasshouse](/weddings/glasshouse) have the best evening light of any venue.',
  ],
  [
    '/science/loans',
    'Specimen loans',
    'We lend specimens to any registered herbarium for a year of research. List each specimen by its number in the [catalogue](/science/catalogue). Taking a sample for the laboratory needs written consent, and type specimens of a species travel only by courier.',
  ],
  [
    '/gardens/woodland',
    'The woodland',
    'Under the oaks the soil is deep leaf mould, a natural mulch. Half a million [bulbs](/advice/bulbs) flower here before the trees come into leaf, and they spread by their own seed. The path leads on to the [playground](/families/playground).',
  ],
  [
    '/science/laboratory',
    'The laboratory',
    'The laboratory sequences specimens for [taxonomy](/science/taxonomy) and raises rare species in sterile culture for [conservation](/science/conservation). Research students may apply for laboratory space each spring.',
  ],
  [
    '/visit/membership',
    'Membership',
    'Members come in free all year and need no [ticket](/visit/tickets). It costs £34 for one adult and £70 for a family with any number of children. Members also get first choice of [holiday club](/families/holiday-club) days, and five packets of seeds each spring.',
  ],
  [
    '/gardens/alpine',
    'The alpine house',
    'Mountain plants can bear any cold but not wet soil, so we grow them under open-sided glass in a compost that is mostly grit. Many are tiny [bulbs](/advice/bulbs), and several species came here through our [conservation](/science/conservation) work.',
  ],
  [
    '/gardens/water',
    'The water garden',
    'Three ponds step down the hill, edged with iris and giant rhubarb. Dragonflies hatch from May, and a heron calls most mornings. The boardwalk is being relaid this year, so the lowest pond can be seen only from the bridge.',
  ],
  [
    '/visit/access',
    'Step-free access',
    'All five gardens, the glasshouse and the [café](/visit/cafe) can be reached without steps. Wheelchairs and scooters are free to borrow at the gate, a companion needs no ticket, and assistance dogs are welcome everywhere.',
  ],
  [
    '/about',
    'About the garden',
    'Larkfield is an imaginary garden, written to show what Trailcast does. Its visitors are simulated, and nothing on these pages can be booked or bought.',
  ],
  [
    '/contact',
    'Contact',
    'The office by the main gate is staffed from nine to five on weekdays. Lost property is kept there for a month. See [how to get here](/visit/getting-here).',
  ],
  [
    '/privacy',
    'Privacy',
    'This site counts page views with Trailcast. It sets one cookie, which holds a random number and lapses after half an hour without a click.',
  ],
];
