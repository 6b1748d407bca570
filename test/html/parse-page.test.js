const { parsePage } = require('../../src/html/parse-page');

const textOf = ({ text, children }) => text ?? children.map(textOf).join('');

test('a character reference is read whole wherever the page is cut into pieces', async () => {
	const written = 'caf&eacute; &amp;lt; &#x1F600;&CounterClockwiseContourIntegral;';
	const markup = `<a title="${written}">${written}</a>`;
	for (let before = 16_384 - markup.length; before <= 16_384; before++) {
		const { elements } = await parsePage(' '.repeat(before) + markup);
		expect([elements[1].attributes.get('title'), textOf(elements[1])]).toEqual(
			Array(2).fill('café &lt; 😀∳'),
		);
	}
});

test.each([
	['<script>a &amp;&amp; b</script>', 'a &amp;&amp; b'],
	['<style>a::after { content: "&lt;" }</style>', 'a::after { content: "&lt;" }'],
	['<title>Q&amp;A</title>', 'Q&A'],
	['<textarea>Q&amp;A</textarea>', 'Q&A'],
	['<svg><style>Q&amp;A</style></svg>', 'Q&A'],
])('references are decoded only where a browser does so: %s', async (html, text) => {
	expect(textOf((await parsePage(html)).root)).toBe(text);
});
