const { randomInt } = require('node:crypto');
const { once } = require('node:events');
const http = require('node:http');
const https = require('node:https');

const running = new Set();
let lastHost = randomInt(2 ** 23);

/** A loopback address that nothing in this process has used, so no pause or robots.txt is shared. */
function freshHost() {
	// Only Linux answers on all of 127.0.0.0/8 without being set up to.
	if (process.platform !== 'linux') return '127.0.0.1';
	lastHost++;
	return `127.${1 + (Math.floor(lastHost / 62_500) % 250)}.${Math.floor(lastHost / 250) % 250}.${1 + (lastHost % 250)}`;
}

function answer(route, request, response) {
	if (typeof route === 'function') return route(request, response);
	const isBody = typeof route === 'string' || Buffer.isBuffer(route);
	const { status = 200, body = '', etag, headers } = isBody ? { body: route } : (route ?? { status: 404 });
	if (etag && request.headers['if-none-match'] === etag) return response.writeHead(304, { etag }).end();
	return response.writeHead(status, { ...(etag && { etag }), ...headers }).end(body);
}

/**
 * A real server on a loopback address of its own. `routes` maps a path, or `*`, to a body, to
 * `{ status, body, etag, headers }` or to a handler, and may be changed while it runs.
 */
async function startServer(routes = {}, { host = freshHost(), tls } = {}) {
	const requests = [];
	const listener = (request, response) => {
		const path = request.url.split('?')[0];
		const seen = { path, url: request.url, headers: request.headers, startedAt: performance.now() };
		requests.push(seen);
		response.on('close', () => (seen.endedAt = performance.now()));
		answer(routes[path] ?? (path === '/robots.txt' ? undefined : routes['*']), request, response);
	};
	const server = tls ? https.createServer(tls, listener) : http.createServer(listener);
	await once(server.listen(0, host), 'listening');
	const { port } = server.address();
	const handle = {
		host,
		port,
		routes,
		requests,
		server,
		url: (path = '/feed') => `${tls ? 'https' : 'http'}://${host}:${port}${path}`,
		paths: () => requests.map(({ path }) => path),
		async close() {
			running.delete(handle);
			server.close();
			server.closeAllConnections();
		},
	};
	running.add(handle);
	return handle;
}

async function closeServers() {
	await Promise.all([...running].map((server) => server.close()));
}

const redirect = (location, status = 302) => ({ status, headers: { location } });
const html = (body) => ({ body, headers: { 'content-type': 'text/html; charset=utf-8' } });
const hang = () => {};

module.exports = { closeServers, freshHost, hang, html, redirect, startServer };
