const { execFile, spawn } = require('node:child_process');
const { randomInt } = require('node:crypto');
const { once } = require('node:events');
const fs = require('node:fs');
const net = require('node:net');
const os = require('node:os');
const path = require('node:path');
const { promisify } = require('node:util');

const run = promisify(execFile);
const HOST = '127.0.0.1';
const DEBIAN_POSTGRES = '/usr/lib/postgresql';
const isRoot = process.getuid?.() === 0;

/** From below the ephemeral range, so that no outgoing connection takes it while its server restarts. */
async function freePort() {
	for (;;) {
		const port = randomInt(15_000, 32_000);
		const probe = net.createServer().listen(port, HOST);
		try {
			await once(probe, 'listening');
			await once(probe.close(), 'close');
			return port;
		} catch (error) {
			if (error.code !== 'EADDRINUSE') throw error;
		}
	}
}

function findProgram(name) {
	const versions = fs.existsSync(DEBIAN_POSTGRES)
		? fs.readdirSync(DEBIAN_POSTGRES).sort((a, b) => b - a)
		: [];
	return [
		...versions.map((version) => `${DEBIAN_POSTGRES}/${version}/bin`),
		...process.env.PATH.split(path.delimiter),
	]
		.map((folder) => path.join(folder, name))
		.find((file) => fs.existsSync(file));
}

/** The path of a program, installed first from its Debian package if it is missing and we may. */
async function requireProgram(name, debianPackage) {
	if (!findProgram(name) && isRoot && findProgram('apt-get')) {
		const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
		await run('apt-get', ['update', '-qq'], { env });
		await run('apt-get', ['install', '-qq', '--no-install-recommends', debianPackage], { env });
	}
	const program = findProgram(name);
	if (!program)
		throw new Error(`These tests need ${name}. Install it: sudo apt-get install ${debianPackage}`);
	return program;
}

/** Postgres refuses to run as root. */
async function postgresAccount() {
	if (!isRoot) return {};
	const id = async (flag) => Number((await run('id', [flag, 'nobody'])).stdout);
	return { uid: await id('-u'), gid: await id('-g') };
}

/**
 * A new cluster in a temporary folder. `kill` shuts it down at once, `start` brings it back on the same port,
 * and `stop` removes it. With `tls` it has a self-signed certificate and refuses plain connections, so the
 * caller must change the credential's `ssl` to connect.
 */
async function startPostgres({ tls = false } = {}) {
	const pgCtl = await requireProgram('pg_ctl', 'postgresql');
	const account = await postgresAccount();
	const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'feedwatch-postgres-'));
	if (isRoot) fs.chownSync(folder, account.uid, account.gid);
	const asOwner = (program, args) => run(program, args, { ...account, cwd: folder });
	const credential = {
		host: HOST,
		port: await freePort(),
		database: 'postgres',
		user: 'feedwatch',
		password: 'postgres-test-password',
		ssl: 'disable',
	};

	fs.writeFileSync(path.join(folder, 'password'), credential.password);
	const initOptions = `-U ${credential.user} --pwfile=password -A scram-sha-256 -E UTF8 --no-locale --no-sync`;
	await asOwner(pgCtl, ['init', '-D', 'data', '-o', initOptions]);
	fs.appendFileSync(
		path.join(folder, 'data/postgresql.conf'),
		`listen_addresses = '${HOST}'\nport = ${credential.port}\nunix_socket_directories = ''\nssl = ${tls}\n`,
	);
	if (tls) {
		const request = `req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=IP:${HOST}`;
		const files = ['-keyout', 'data/server.key', '-out', 'data/server.crt'];
		await asOwner(await requireProgram('openssl', 'openssl'), [...request.split(' '), ...files]);
		fs.chmodSync(path.join(folder, 'data/server.key'), 0o600);
		fs.writeFileSync(path.join(folder, 'data/pg_hba.conf'), `hostssl all all ${HOST}/32 scram-sha-256\n`);
	}

	const start = async () => {
		await asOwner(pgCtl, ['start', '-D', 'data', '-l', 'log', '--wait']);
	};
	const kill = async () => {
		if (!fs.existsSync(path.join(folder, 'data/postmaster.pid'))) return;
		await asOwner(pgCtl, ['stop', '-D', 'data', '-m', 'immediate', '--wait']);
	};
	const stop = async () => {
		await kill();
		fs.rmSync(folder, { recursive: true, force: true });
	};
	await start();
	return { credential, start, kill, stop };
}

async function startRedis() {
	const program = await requireProgram('redis-server', 'redis-server');
	const port = await freePort();
	const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'feedwatch-redis-'));
	const server = spawn(program, ['--bind', HOST, '--port', port, '--dir', folder, '--save', '']);
	const closed = once(server, 'close');
	await new Promise((resolve, reject) => {
		let log = '';
		server.stdout.on('data', (chunk) => {
			log += chunk;
			if (log.includes('Ready to accept connections')) resolve();
		});
		closed.then(() => reject(new Error(`Redis did not start:\n${log}`)), reject);
	});
	const stop = async () => {
		server.kill();
		await closed;
		fs.rmSync(folder, { recursive: true, force: true });
	};
	return { host: HOST, port, stop };
}

module.exports = { freePort, requireProgram, startPostgres, startRedis };
