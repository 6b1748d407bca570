const FIRST_DAY = Date.UTC(2024, 0, 1);
const DAY = 24 * 60 * 60 * 1000;

/** An ordinary post, a day later for each `number`. Set a field to null to leave it out. */
function post(number, fields = {}) {
	return {
		guid: `post-${number}`,
		title: `Post ${number}`,
		link: `https://blog.example/post-${number}`,
		pubDate: new Date(FIRST_DAY + number * DAY).toUTCString(),
		description: `Text of post ${number}.`,
		...fields,
	};
}

/** Posts `from` to `to`, newest first. `fieldsFor` changes each. */
function posts(from, to, fieldsFor = () => ({})) {
	return Array.from({ length: to - from + 1 }, (_, index) => post(to - index, fieldsFor(to - index)));
}

const escapeXml = (text) => String(text).replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** Fields become elements, except `xml`, which is written as it is. */
function rssItem({ xml = '', ...fields }) {
	const elements = Object.entries(fields)
		.filter(([, value]) => value !== null && value !== undefined)
		.map(([name, value]) => `<${name}>${escapeXml(value)}</${name}>`);
	return `<item>${elements.join('')}${xml}</item>`;
}

function rss(items, { title = 'Blog', head = '' } = {}) {
	return `<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0"><channel><title>${escapeXml(title)}</title><link>https://blog.example/</link>${head}
${items.map(rssItem).join('\n')}
</channel></rss>`;
}

function opml(urls) {
	const outlines = urls.map((url) => `<outline type="rss" xmlUrl="${escapeXml(url)}"/>`);
	return `<?xml version="1.0"?><opml version="2.0"><head/><body>${outlines.join('\n')}</body></opml>`;
}

/** A page with an article that no other `title` shares. */
function articlePage(title, head = '') {
	const paragraph = (number) =>
		`<p>Paragraph ${number} of ${title} explains, at some length, how the harbour wall was rebuilt after the storm, and who paid for the work.</p>`;
	return `<!doctype html><html lang="en"><head><title>${title}</title>${head}</head><body>
<nav><a href="/">Home</a> <a href="/about">About</a></nav>
<article><h1>${title}</h1>${[1, 2, 3, 4].map(paragraph).join('')}</article>
<footer>All rights reserved</footer></body></html>`;
}

module.exports = { articlePage, opml, post, posts, rss };
