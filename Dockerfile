FROM rust:1.95-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --locked --release

FROM debian:bookworm-slim
COPY --from=build /source/target/release/csp /usr/local/bin/csp
USER 65534:65534
ENV CSP_HOST=0.0.0.0 CSP_PORT=8000
EXPOSE 8000
ENTRYPOINT ["csp"]
CMD ["serve"]
