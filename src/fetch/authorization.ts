import type { HttpRequest, UserInfo } from '../model/ports';
import type { HostTest } from '../text/host-list';
import { withoutParameters } from '../text/urls';
import { isSameServer } from './address-policy';

/** A secret, and the hosts that may see it. */
export interface FeedCredential {
	isFor: HostTest;
	place: 'header' | 'query';
	name: string;
	value: string;
	/** The forms in which a server might echo it. */
	secrets: string[];
}

export function basicToken({ user, password }: UserInfo): string {
	return Buffer.from(`${user}:${password}`).toString('base64');
}

function decoded(text: string): string {
	try {
		return decodeURIComponent(text);
	} catch {
		return text;
	}
}

/** A redirect may carry our query token along. It comes off, and goes back on only where it belongs. */
export function withoutToken(url: URL, credential: FeedCredential | undefined): URL {
	if (credential?.place !== 'query') return url;
	return new URL(
		withoutParameters(url.href, (parameter) => decoded(parameter).endsWith(`=${credential.value}`)),
	);
}

/** The URL and headers for one hop, with the secrets that this hop may have. */
export function authorize(
	url: URL,
	{ origin, login }: Pick<HttpRequest, 'origin' | 'login'>,
	credential: FeedCredential | undefined,
): { url: URL; headers: Record<string, string> } {
	const headers: Record<string, string> = {};
	let target = url;
	const isDowngradeOf = (given: URL): boolean => given.protocol === 'https:' && url.protocol === 'http:';
	if (credential?.isFor(url) && !isDowngradeOf(origin.url)) {
		if (credential.place === 'header') headers[credential.name.toLowerCase()] = credential.value;
		else {
			const name = encodeURIComponent(credential.name);
			target = new URL(withoutParameters(url.href, (parameter) => parameter.startsWith(`${name}=`)));
			target.search += `${target.search ? '&' : ''}${name}=${encodeURIComponent(credential.value)}`;
		}
	}
	if (login && isSameServer(login.to, url) && !isDowngradeOf(login.to))
		headers.authorization = `Basic ${basicToken(login)}`;
	return { url: target, headers };
}
