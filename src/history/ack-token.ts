import { hexHash } from '../text/hash';
import { STORE_NAME } from './keys';

export interface AckToken {
	history: 'file' | 'postgres';
	storeId: string;
	/** `dry` is an editor run that wrote no history, and `test` one that did. */
	issuedBy: 'live' | 'test' | 'dry';
	feedKey: string;
	itemKey: string;
}

const TOKEN =
	/^(fw1\.(file|postgres)\.(named|private)\.([a-z\d-]{1,63})\.(live|test|dry)\.([\da-f]{24})\.([\da-f]{16}))\.([\da-f]{8})$/;

export function writeAckToken({ history, storeId, issuedBy, feedKey, itemKey }: AckToken): string {
	const body = ['fw1', history, storeId.replace('/', '.'), issuedBy, feedKey, itemKey].join('.');
	return `${body}.${hexHash(body, 8)}`;
}

/** The pattern is strict because parts of the token become a path. */
export function readAckToken(text: string): AckToken | undefined {
	const [, body, history, scope, name, issuedBy, feedKey, itemKey, check] = TOKEN.exec(text.trim()) ?? [];
	if (!body || check !== hexHash(body, 8) || !STORE_NAME.test(name)) return undefined;
	return { history, storeId: `${scope}/${name}`, issuedBy, feedKey, itemKey } as AckToken;
}
