# The dedicated server. From the project's root: docker build -f packaging/Dockerfile -t welkin-server .
FROM debian:12-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends \
    cmake dpkg-dev file gcc libassimp-dev libc6-dev libcglm-dev libenet-dev libevent-dev libinih-dev \
    libjansson-dev liblua5.4-dev libmeshoptimizer-dev libpng-dev libsodium-dev libstb-dev libturbojpeg0-dev \
    libxxhash-dev lua5.4 ninja-build pkg-config zlib1g-dev
COPY . /source
RUN cmake -S /source -B /build -G Ninja -DWELKIN_CLIENT=OFF -DWELKIN_TESTS=OFF && cmake --build /build --target package

FROM debian:12-slim
COPY --from=build /build/welkin-server_*.deb /tmp/
RUN apt-get update && apt-get install -y --no-install-recommends /tmp/welkin-server_*.deb \
    && rm -rf /tmp/*.deb /var/lib/apt/lists/* \
    && useradd --uid 1000 --create-home welkin
USER 1000
EXPOSE 27015/udp
ENTRYPOINT ["welkin-server"]
CMD ["outpost"]
