import { collapseSpace, shorten } from '../../text/plain-text';

/**
 * One line of text, in pieces. Chat and mail apps turn bare addresses and @names into links and mentions,
 * and no escape stops them; so text is cut inside each, and a format joins the pieces with something unseen.
 */
export type Phrase = string[];

/** Has no width, and allows no line break. */
export const WORD_JOINER = '\u2060';

const BIDI_CONTROLS_AND_LONE_SURROGATES = /[\p{Bidi_Control}\p{Cs}]/gu;

const MENTION_OR_TAG = String.raw`(?<=[@#])(?=[\p{L}\p{N}_])`;
const SCHEME = String.raw`(?<=[a-z])(?=:\S)|(?<=:)(?=//)`;
const EMOJI_CODE = String.raw`(?<=:)(?=[\w+-]+:)`;
const DOMAIN = String.raw`(?<=\S\.)(?=\p{L}{2})|(?<=www)(?=\.)`;
const IP_ADDRESS = String.raw`(?<=\d\.\d{1,3}\.\d{1,3}\.)(?=\d)`;
const COMMAND_OR_TICKER = String.raw`(?<=(?<![\p{L}\p{N}])[/$])(?=[a-z])`;

const CUTS_IN_LABEL = new RegExp([MENTION_OR_TAG, SCHEME, EMOJI_CODE].join('|'), 'iu');
const CUTS_IN_PROSE = new RegExp(
	[CUTS_IN_LABEL.source, DOMAIN, IP_ADDRESS, COMMAND_OR_TICKER].join('|'),
	'iu',
);

/** Every cut is beside one of these, and they are much quicker to look for. */
const MAY_BE_CUT = /[@#:/$]|\.\S|www\./i;

/** Puts text on one line, without the characters that reorder their neighbours, and cuts it to length. */
export function oneLine(text: string | null, maxLength: number): string {
	const visible = (text ?? '').replace(BIDI_CONTROLS_AND_LONE_SURROGATES, '').replace(/\p{Cc}/gu, ' ');
	return shorten(collapseSpace(visible), maxLength);
}

export function prose(line: string): Phrase {
	return MAY_BE_CUT.test(line) ? line.split(CUTS_IN_PROSE) : [line];
}

/** No app makes a link inside a link, so a label keeps names such as "Node.js" whole and searchable. */
export function linkLabel(line: string): Phrase {
	return MAY_BE_CUT.test(line) ? line.split(CUTS_IN_LABEL) : [line];
}
