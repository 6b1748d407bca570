import { escapeHtml } from '../text/html-text';

/** A shorter secret would match ordinary words. */
const MIN_SECRET_LENGTH = 8;

export type Redact = <T>(value: T) => T;

/** Takes secrets out of a value, for servers that echo them in links, redirects and pages. */
export function redactor(secrets: string[]): Redact {
	const long = secrets.filter((secret) => secret.length >= MIN_SECRET_LENGTH);
	const forms = [
		...new Set(long.flatMap((secret) => [secret, encodeURIComponent(secret), escapeHtml(secret)])),
	];
	const redact = (value: unknown): unknown => {
		if (typeof value === 'string')
			return forms.reduce((text, form) => text.replaceAll(form, 'REDACTED'), value);
		if (typeof value !== 'object' || value === null) return value;
		if (Array.isArray(value)) return value.map(redact);
		return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, redact(field)]));
	};
	return forms.length === 0 ? (value) => value : (redact as Redact);
}
