const { byteView } = require('../../src/text/byte-view');

test.each([0, 999_999, 1_000_000, 1_000_001, 2_500_000, 9_000_000])(
	'a view of %i bytes has each of them in its place',
	(length) => {
		const bytes = Buffer.alloc(length, 'café 日本 😀');
		expect(Buffer.from(byteView(bytes), 'latin1').equals(bytes)).toBe(true);
	},
);
