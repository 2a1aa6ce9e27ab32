"""serve.py FOLDER [PORT]: serves a folder to this machine only."""

import functools
import http.server
import sys

# A browser keeps a page's saved work by port, so the same few are tried before any free one.
USUAL_PORTS = [*range(8000, 8010), 0]


class Handler(http.server.SimpleHTTPRequestHandler):
    def end_headers(self):
        # A reload after a rebuild must never pair a new script with an old module.
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_request(self, code="-", size="-"):
        """Only failures are worth a line."""


def listen(folder, ports):
    handler = functools.partial(Handler, directory=folder)
    for port in ports:
        try:
            return http.server.ThreadingHTTPServer(("127.0.0.1", port), handler)
        except OSError as error:
            problem = f"cannot listen on port {port}: {error.strerror}"
    sys.exit(problem)


def main(folder, port=None):
    with listen(folder, [int(port)] if port else USUAL_PORTS) as server:
        address = f"http://127.0.0.1:{server.server_port}/"
        print(f"The playground is at {address} (Ctrl+C stops it)", flush=True)
        try:
            server.serve_forever()
        except KeyboardInterrupt:
            pass


if __name__ == "__main__":
    main(*sys.argv[1:])
