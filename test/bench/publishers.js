// Serves the benchmarks' feeds from another process, so that none of its work is counted.
const { fork } = require('node:child_process');
const { once } = require('node:events');
const { closeServers, startServer } = require('../support/feed-server');

function serve() {
	const bodies = new Map();
	const commands = {
		/** One host for each body. Gives their URLs. */
		async start({ feeds, latencyMs = 0, etags = false, contentType = 'application/xml', page }) {
			const urls = [];
			for (const feed of feeds) {
				const later = (answer) => (request, response) =>
					latencyMs ? setTimeout(answer, latencyMs, request, response) : answer(request, response);
				const server = await startServer({
					'/robots.txt': later((_, response) => response.writeHead(404).end()),
					'/feed': later((request, response) => {
						const { body, edition } = bodies.get(server.url());
						const headers = etags ? { etag: `"${edition}"` } : {};
						if (etags && request.headers['if-none-match'] === headers.etag)
							response.writeHead(304, headers).end();
						else
							response
								.writeHead(200, { ...headers, 'content-type': contentType, 'content-length': body.length })
								.end(body);
					}),
					'*': ({ url }, response) =>
						response
							.writeHead(200, { 'content-type': 'text/html' })
							.end(`${page}`.replace('</p>', `${url}</p>`)),
				});
				server.server.on('request', () => server.requests.splice(0));
				bodies.set(server.url(), { body: Buffer.from(feed), edition: 0 });
				urls.push(server.url());
			}
			return urls;
		},
		publish(changes) {
			for (const [url, feed] of changes)
				bodies.set(url, { body: Buffer.from(feed), edition: bodies.get(url).edition + 1 });
		},
		closeAll: () => closeServers().then(() => bodies.clear()),
	};
	process.on('message', async ([command, argument]) => process.send([await commands[command](argument)]));
	process.on('disconnect', () => process.exit());
}

function startPublishers() {
	const child = fork(__filename, { serialization: 'advanced', execArgv: [] });
	const call = (command) => async (argument) => {
		child.send([command, argument]);
		const [[result]] = await once(child, 'message');
		return result;
	};
	return {
		start: call('start'),
		publish: call('publish'),
		closeAll: call('closeAll'),
		stop: () => child.disconnect(),
	};
}

if (require.main === module) serve();

module.exports = { startPublishers };
