const { STORY, STORY_TEXT, TITLE, extract, page, paragraphs, post, textOf } = require('./pages');

const story = paragraphs(STORY);
const noText = (pattern) => ({ status: 'no-text', message: expect.stringMatching(pattern) });

const NOTICES = [
	[
		'English',
		'We use cookies to remember your settings and to measure how our pages are read.',
		'Accept all',
	],
	[
		'German',
		'Wir verwenden Cookies, um Inhalte anzupassen und die Zugriffe auf unsere Seiten zu zählen.',
		'Zustimmen',
	],
	[
		'French',
		'Nous utilisons des cookies pour mesurer l’audience et vous proposer des offres adaptées.',
		'Tout accepter',
	],
	[
		'Spanish',
		'Utilizamos cookies propias y de terceros para medir las visitas y mostrarle anuncios.',
		'Aceptar',
	],
	['Italian', 'Questo sito utilizza cookie per contare le visite e mostrare annunci su misura.', 'Accetta'],
	['Dutch', 'Wij gebruiken cookies om bezoeken te tellen en passende advertenties te tonen.', 'Akkoord'],
	['Russian', 'Мы используем файлы cookie, чтобы считать посещения и подбирать рекламу.', 'Принять'],
	['Japanese', '当サイトでは、閲覧状況を調べるためにクッキーを使用しています。', '同意する'],
];
const PURPOSES = paragraphs(
	Array(6)
		.fill([
			'Some partners rely on legitimate interest instead of consent, and you may object to that at any time.',
			'Your choice is kept for a year, and you can change it through the link at the foot of every page.',
		])
		.flat(),
);

describe.each(NOTICES)('a cookie notice in %s', (_, sentence, accept) => {
	const banner = `<div><p>${sentence}</p><button>${accept}</button></div>`;

	test.each([
		['alone', banner],
		['without a button', `<p>${sentence}</p>`],
		['under a heading', page(`<main><h1>One moment</h1>${banner}</main>`)],
		['under the article’s headline', post(banner)],
		['at length', page(`<div>${paragraphs(Array(20).fill(sentence))}<button>${accept}</button></div>`)],
	])('is no article, %s', async (_, html) => {
		expect(await extract(html)).toEqual(noText(/cookie/));
	});

	test('is left out of an article', async () => {
		expect(await textOf(post(banner + story))).toBe(STORY_TEXT);
		expect(await textOf(banner + story)).toBe(STORY_TEXT);
	});
});

describe('a long consent notice', () => {
	const [[, sentence]] = NOTICES;
	const forms = [
		['named in the markup', `<div id="cmp-box">${PURPOSES}</div>`],
		[
			'known by its wording',
			`<div><div><p>${sentence}</p>${PURPOSES}</div><div><button>Agree</button></div></div>`,
		],
		['known by its button', `<div>${PURPOSES}<input type="submit" value="Allow all"></div>`],
	];

	test.each(forms)('%s is no article', async (_, banner) => {
		expect(await extract(page(banner))).toEqual(noText(/cookie/));
	});

	test.each(forms)('%s gives way to a short post', async (_, banner) => {
		expect(await textOf(page(`${banner}<div><h1>${TITLE}</h1><p>${STORY[0]}</p></div>`))).toBe(STORY[0]);
	});

	test('with a title of its own is no article', async () => {
		const wall = `<title>Your privacy</title><article><h1>Your privacy</h1><p>${sentence}</p>${PURPOSES}<button>Agree</button></article>`;
		expect(await extract(wall)).toEqual(noText(/cookie/));
	});
});

describe('an article about cookies', () => {
	const report = [
		'Nearly every site now greets its visitors with “We use cookies”, and hardly anyone reads what follows.',
		'The regulator said on Friday that consent means nothing if refusing cookies takes five clicks more.',
		'Publishers answer that without tracking cookies their advertising would earn half of what it does.',
	];
	const banner = `<div class="cookie-bar"><p>${NOTICES[0][1]}</p><button>Accept</button></div>`;

	test.each([
		['with no metadata', paragraphs(report)],
		[
			'whose title does not say so',
			page(`<div><h1>Five clicks</h1>${paragraphs(report)}</div>${banner}`, ''),
		],
		[
			'in an element named after them',
			page(
				`<article><h1>Cookie rules</h1><div class="cookie-story">${paragraphs(report)}</div></article>${banner}`,
				'',
			),
		],
	])('is extracted, %s', async (_, html) => {
		expect(await textOf(html)).toBe(report.join('\n\n'));
	});

	test('is extracted when it is a recipe', async () => {
		const recipe = [
			'We use brown butter for these cookies, because it makes them taste of toffee and nuts.',
			'Bake the cookies for nine minutes.',
		];
		expect(await textOf(`<h1>Oat cookies</h1>${paragraphs(recipe)}`)).toBe(recipe.join('\n\n'));
	});
});

test.each([
	['an empty page', '', /no article text/],
	[
		'an empty shell',
		'<title>App</title><div id="root"></div><script src="/app.js"></script>',
		/no article text/,
	],
	['a loading screen', '<div>Loading, please wait…</div>', /no article text/],
	['only a menu and a footer', page(''), /no article text/],
	['only a headline', post(''), /no article text/],
	[
		'a noscript notice',
		page('<noscript>You have to enable JavaScript to use this reader.</noscript>'),
		/JavaScript/,
	],
	[
		'a German script notice',
		'<p>Bitte aktivieren Sie JavaScript, um diese Seite zu sehen.</p>',
		/JavaScript/,
	],
	[
		'a login wall',
		post('<p>Please log in to continue reading.</p><form><input type="password"></form>'),
		/log in/,
	],
	[
		'a paywall',
		post('<p>This story is for subscribers only.</p><p>Plans start at two pounds.</p>'),
		/subscribe/,
	],
])('%s has no text', async (_, html, message) => {
	expect(await extract(html)).toEqual(noText(message));
});

test('an article that mentions logging in or JavaScript is extracted', async () => {
	const advice = 'Passengers must sign in to view their tickets, and the booking page requires JavaScript.';
	expect(await textOf(post(`${story}<p>${advice}</p>`))).toBe(`${STORY_TEXT}\n\n${advice}`);
});
