# `csp serve` behind nginx. Each setting comes from the environment, or from a `.env` file here.

services:
  csp:
    build: ..
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    environment:
      # With no value, each is passed on only if it is set.
      CSP_ALLOW_HOST:
      CSP_ALLOW_ORIGIN:
      CSP_QUEUE:
      CSP_THREADS:
      CSP_TIMEOUT:

  nginx:
    image: nginx:stable-alpine
    restart: unless-stopped
    depends_on: [csp]
    ports:
      - "${CSP_PUBLISH:-127.0.0.1:8080}:80"
    environment:
      PROXY_LISTEN: "80"
      PROXY_UPSTREAM: csp:8000
      PROXY_RATE: ${CSP_RATE:-20}
      PROXY_WAIT: ${CSP_PROXY_TIMEOUT:-60}
    volumes:
      # The image fills in the variables of its templates when it starts.
      - ./nginx.conf.template:/etc/nginx/templates/default.conf.template:ro
