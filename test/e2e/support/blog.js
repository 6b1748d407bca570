const { createHash } = require('node:crypto');
const { html, startServer } = require('../../support/feed-server');
const { articlePage, post, rss } = require('../../support/feeds');
const { waitFor } = require('./wait-for');

/** Words that an article's page has and its feed entry doesn't. */
const ARTICLE_WORDS = 'how the harbour wall was rebuilt';

/** A site on a host of its own, with a feed that gains posts and a page for each. */
class Blog {
	#posts = [];
	#held;

	constructor(server, { title, status = 200 }) {
		Object.assign(this, { server, title, status, url: server.url() });
		server.routes['/feed'] = (request, response) => {
			const answer = () => this.#answer(request, response);
			if (this.#held) this.#held.push(answer);
			else answer();
		};
	}

	#answer(request, response) {
		const body = rss(this.#posts, { title: this.title });
		const etag = `"${createHash('sha1').update(body).digest('hex')}"`;
		if (this.status !== 200) response.writeHead(this.status).end();
		else if (request.headers['if-none-match'] === etag) response.writeHead(304, { etag }).end();
		else response.writeHead(200, { etag, 'content-type': 'application/rss+xml' }).end(body);
	}

	/** Each post is a title, or the fields of one. */
	publish(...posts) {
		for (const fields of posts.map((entry) => (typeof entry === 'string' ? { title: entry } : entry))) {
			const number = this.#posts.length + 1;
			const link = this.serve(`/post-${number}`, html(articlePage(`Post ${number}`)));
			this.#posts.unshift(post(number, { link, ...fields }));
		}
	}

	linkOf(title) {
		return this.#posts.find((entry) => entry.title === title).link;
	}

	serve(path, route) {
		this.server.routes[path] = route;
		return this.server.url(path);
	}

	/** Once this resolves, the polls that began before it was called have had their answers. */
	async waitForFetches(count) {
		const fetches = () => this.server.paths().filter((path) => path === '/feed').length;
		const wanted = fetches() + count;
		await waitFor('the feed to be fetched', () => fetches() >= wanted);
	}

	/** Leaves requests for the feed unanswered. Once `count` are waiting, resolves to a function that answers. */
	async holdFetches(count) {
		const held = (this.#held = []);
		await waitFor(`${count} requests for the feed`, () => held.length >= count);
		return () => {
			this.#held = undefined;
			for (const answer of held) answer();
		};
	}
}

/** `posts` are oldest first. `closeServers()` stops it. */
async function startBlog(posts, options = {}) {
	const blog = new Blog(await startServer(), options);
	blog.publish(...posts);
	return blog;
}

module.exports = { ARTICLE_WORDS, startBlog };
