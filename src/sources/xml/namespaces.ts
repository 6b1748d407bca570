/** Maps each declared prefix ('' for the default) to the prefix that our own code uses for its URI. */
export interface Namespaces {
	declared: ReadonlyMap<string, string>;
	/** Linked, not copied, so that an element costs no more than its own declarations. */
	outer?: Namespaces;
	/** The names worked out so far, by tag: each item has the same few. */
	names?: Map<string, string>;
}

const PREFIXES: [RegExp, string][] = [
	[/^(?:w3\.org\/2005\/atom|purl\.org\/atom\/ns)$/, 'atom'],
	[
		/^(?:purl\.org\/rss\/1\.0|purl\.org\/net\/rss1\.1|(?:my|channel)\.netscape\.com\/rdf\/simple\/0\.9)$/,
		'rss',
	],
	[
		/^(?:backend\.userland\.com\/rss2?|blogs\.law\.harvard\.edu\/tech\/rss|rssboard\.org\/rss-specification)$/,
		'rss',
	],
	[/^w3\.org\/1999\/02\/22-rdf-syntax-ns$/, 'rdf'],
	[/^(?:purl\.org\/dc\/elements\/1\.[01]|dublincore\.org\/.*)$/, 'dc'],
	[/^purl\.org\/dc\/terms$/, 'dcterms'],
	[/^(?:purl\.org|web\.resource\.org)\/rss\/1\.0\/modules\/content$/, 'content'],
	[/^(?:(?:video\.|tools\.)?search\.yahoo\.com\/mrss|rssboard\.org\/media-rss)$/, 'media'],
	[/^itunes\.(?:apple\.)?com\/dtds\/podcast-1\.0\.dtd$/, 'itunes'],
	[
		/^(?:podcastindex\.org\/namespace\/1\.0|github\.com\/podcastindex-org\/podcast-namespace\/.*)$/,
		'podcast',
	],
	[/^youtube\.com\/xml\/schemas\/2015$/, 'yt'],
	[/^(?:w3\.org\/1999\/xhtml)$/, 'xhtml'],
	[/^purl\.oclc\.org\/net\/rss_2\.0\/enc$/, 'enc'],
	[/^rssnamespace\.org\/feedburner\/ext\/1\.0$/, 'feedburner'],
	[/^prismstandard\.org\/namespaces\/.*basic/, 'prism'],
];

/** All of them at once, each as a group, so none may have a capturing group of its own. */
const KNOWN_URI = new RegExp(PREFIXES.map(([pattern]) => `(${pattern.source})`).join('|'));
const FOREIGN = '?';

function prefixFor(uri: string): string {
	const bare = uri
		.trim()
		.toLowerCase()
		.replace(/^https?:\/\/(?:www\.)?|[/#]$/g, '');
	if (bare === '') return 'rss';
	const match = KNOWN_URI.exec(bare);
	return match ? PREFIXES[match.indexOf(match[0], 1) - 1][1] : FOREIGN;
}

/** Adds an element's own declarations. The feed's own vocabulary, `home`, goes without a prefix. */
export function withDeclarations(
	outer: Namespaces,
	attributes: ReadonlyMap<string, string>,
	home: string,
): Namespaces {
	let declared: Map<string, string> | undefined;
	for (const name of attributes.keys()) {
		if (!name.startsWith('xmlns')) continue;
		const uri = attributes.get(name);
		const prefix = uri ? prefixFor(uri) : home;
		(declared ??= new Map()).set(name.slice('xmlns:'.length), prefix === home ? '' : prefix);
	}
	return declared ? { declared, outer } : outer;
}

function lookUp(prefix: string, { declared, outer }: Namespaces): string | undefined {
	return declared.get(prefix) ?? (outer && lookUp(prefix, outer));
}

/** A prefix that was never declared is taken at its word. */
function withOurPrefix(tag: string, namespaces: Namespaces): string {
	const colon = tag.indexOf(':');
	const written = colon < 0 ? '' : tag.slice(0, colon);
	const prefix = lookUp(written, namespaces) ?? written;
	if (prefix === written) return tag;
	return prefix === '' ? tag.slice(colon + 1) : `${prefix}:${tag.slice(colon + 1)}`;
}

/** In lower case, with our own prefix for its namespace. */
export function canonicalName(tag: string, namespaces: Namespaces): string {
	const names = (namespaces.names ??= new Map<string, string>());
	let name = names.get(tag);
	if (name === undefined) names.set(tag, (name = withOurPrefix(tag.toLowerCase(), namespaces)));
	return name;
}
