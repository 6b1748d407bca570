const { existsSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { post, rss } = require('../support/feeds');
const { seededRandom } = require('../support/random');

const SHARED = join(__dirname, '../../../shared');
const WORDS =
	'the harbour café reopened after a winter of repairs and it’s busier than ever with ferries markets music'.split(
		' ',
	);

/** A post of about 2 KB, with the markup of a blog or podcast. */
function fullPost(number, site = 'https://blog.example') {
	const random = seededRandom(number);
	const words = (count) => Array.from({ length: count }, () => random.pick(WORDS)).join(' ');
	const paragraph = () =>
		`<p>${words(30)} <a href="/topics/${random.below(99)}">${words(2)}</a> <em>${words(3)}</em>.</p>`;
	const xml = `
	<category>${words(1)}</category><dc:creator>The newsroom</dc:creator><itunes:duration>41:07</itunes:duration>
	<enclosure url="https://blog.example/${number}.mp3" type="audio/mpeg" length="31000000"/>
	<content:encoded><![CDATA[${Array.from({ length: 5 }, paragraph).join('\n')}]]></content:encoded>`;
	return post(number, {
		title: `${words(6)} ${number}`,
		link: `${site}/post-${number}`,
		description: `<p>${words(30)}</p>`,
		xml,
	});
}

const NAMESPACES =
	'xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd"';

/** The `count` posts up to number `latest`. */
function fullFeed(count, latest = count, site = undefined) {
	return rss(Array.from({ length: count }, (_, index) => fullPost(latest - index, site))).replace(
		'<rss ',
		`<rss ${NAMESPACES} `,
	);
}

/** Real feeds by file name, when the public test data is beside the checkout. */
function realFeeds() {
	const index = join(SHARED, 'feeds/expected.json');
	if (!existsSync(index)) return undefined;
	return new Map(
		Object.keys(JSON.parse(readFileSync(index))).map((file) => [
			file,
			readFileSync(join(SHARED, 'feeds', file)),
		]),
	);
}

/** Feeds of about 1.5 MB. */
function pollInputs() {
	const real = [...(realFeeds()?.values() ?? [])].find(
		(feed) => feed.length > 1.5e6 && feed.includes('<item>'),
	);
	return { ...(real && { real: real.toString() }), generated: fullFeed(800) };
}

const withNewItem = (feed, number) =>
	feed.replace('<item>', `<item><guid>new-${number}</guid><title>New ${number}</title></item><item>`);

module.exports = { fullFeed, pollInputs, realFeeds, SHARED, withNewItem };
