import { decodeBuffer, getEncoding } from 'encoding-sniffer';

function sniffing(contentType: string | undefined): Parameters<typeof getEncoding>[1] {
	const charset = /charset\s*=\s*["']?([\w.:-]+)/i.exec(contentType ?? '')?.[1];
	return { transportLayerEncodingLabel: charset, defaultEncoding: 'utf-8' };
}

export function decodeText(bytes: Buffer, contentType?: string): string {
	return decodeBuffer(bytes, sniffing(contentType));
}

/** Feeds are cut up as UTF-8 bytes, so that only the items that a run needs ever become text. */
export function toUtf8(bytes: Buffer, contentType?: string): Buffer {
	const isUtf8 = getEncoding(bytes, sniffing(contentType)) === 'UTF-8';
	return isUtf8 ? bytes : Buffer.from(decodeText(bytes, contentType));
}
