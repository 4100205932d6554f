"""PNG and JPEG pictures, written in bands, and pictures for virtual tabletops."""

# With this first argument, a frozen build runs `worker.main` in place of hexdesk.
WORKER_FLAG = "--draw-bands"
