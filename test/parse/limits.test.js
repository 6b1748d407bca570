const { atomOf, jsonOf, read, rssOf } = require('./documents');

const withEntities = (declarations, title) =>
	`<!DOCTYPE rss [${declarations}]>${rssOf(`<title>${title}</title>`)}`;
const nested = (depth) => `${'<i>'.repeat(depth)}x${'</i>'.repeat(depth)}`;

test('declared entities expand, and external ones to nothing', async () => {
	const body = withEntities('<!ENTITY a "Café"><!ENTITY b "&a; Ltd"><!ENTITY c SYSTEM "c.txt">', '&b;&c;');
	const { titles, server } = await read(body);
	expect(titles).toEqual(['Café Ltd']);
	expect(server.paths()).toEqual(['/robots.txt', '/blog/feed']);
});

test.each([
	[
		'entities that multiply',
		withEntities(
			[...Array(8).keys()].map((level) => `<!ENTITY e${level} "${`&e${level + 1};`.repeat(10)}">`).join(''),
			'&e0;',
		),
		/entities/,
	],
	['an entity that holds itself', withEntities('<!ENTITY a "&a;">', '&a;'), /entities/],
	['deep XML outside the items', `<rss><channel>${nested(5000)}</channel></rss>`, /nested/],
	['deep JSON', jsonOf(`{"a":${'['.repeat(5000)}${']'.repeat(5000)}}`), /nested/],
])('%s: refused with the cause', async (_, body, cause) => {
	expect((await read(body)).feed).toMatchObject({
		status: 'too-large',
		message: expect.stringMatching(cause),
	});
});

test('an item nested too deep costs only itself', async () => {
	const { titles, feed } = await read(
		rssOf(`<description>${nested(5000)}</description>`, '<title>Two</title>'),
	);
	expect(titles).toEqual(['Two']);
	expect(feed.errors).toEqual([expect.stringMatching(/nested/)]);
});

test('unclosed tags are not nesting', async () => {
	expect((await read(rssOf(`<description>${'<br>'.repeat(5000)}a</description>`))).titles).toEqual(['a']);
});

test.each([
	['its start tag', rssOf('<title>One</title>', '<title>Two</title>').replace('\n<item>', '')],
	['the end of its CDATA', atomOf('<title>One</title>', '<title><![CDATA[Two</title>')],
])('a last item that lost %s is reported', async (_, body) => {
	const { titles, feed } = await read(body);
	expect(titles).toEqual(['One']);
	expect(feed.errors).toEqual([expect.stringMatching(/1 item could not be read/)]);
});
