# The dedicated server, from its package. In the project's root:
#   cmake --build build --target package && docker build -f packaging/Dockerfile -t welkin-server build
# BASE must be the release that the package was built on, whose libraries it needs.
ARG BASE=debian:12-slim
FROM $BASE
COPY welkin-server_*.deb /tmp/
RUN apt-get update && apt-get install -y --no-install-recommends /tmp/welkin-server_*.deb \
    && rm -rf /tmp/*.deb /var/lib/apt/lists/* \
    && useradd --uid 1000 --create-home welkin
USER 1000
EXPOSE 27015/udp
ENTRYPOINT ["welkin-server"]
CMD ["outpost"]
