const fc = require('fast-check');
const { htmlToLine } = require('../../src/html/text');
const { collapseSpace, shorten } = require('../../src/text/plain-text');

const piece = fc.string({
	unit: fc.constantFrom('word', 'é', ' ', '\n', '\t', '\xa0', '\x01', '\x0b'),
	maxLength: 5,
});

// History knows an item by a hash of this line.
test('a line is the same however inline tags cut its text', () => {
	const property = fc.property(fc.array(piece), fc.integer({ min: 1, max: 60 }), (pieces, limit) => {
		const html = pieces.map((text) => `<b>${text}</b>`).join('');
		const line = collapseSpace(pieces.join(''));
		expect([htmlToLine(html), htmlToLine(html, limit)]).toEqual([line, shorten(line, limit)]);
	});
	fc.assert(property, { seed: 1, numRuns: 1000 });
});
