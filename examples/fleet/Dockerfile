# From the repository's root:
#   docker build -f examples/fleet/Dockerfile -t mana .
#   docker build -f examples/fleet/Dockerfile -t mana-matchmaker --target matchmaker .

FROM debian:12-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends \
    gcc libc6-dev make pkg-config libuv1-dev libsodium-dev libxxhash-dev \
    libwebsockets-dev libcurl4-openssl-dev
WORKDIR /src
COPY Makefile ./
COPY include include
COPY lib lib
COPY examples/mana examples/mana
COPY examples/fleet examples/fleet
RUN make -j"$(nproc)" SDL=0 WEB=0 build/mana

FROM debian:12-slim AS matchmaker
RUN apt-get update && apt-get install -y --no-install-recommends python3 python3-nacl \
    && rm -rf /var/lib/apt/lists/*
COPY examples/fleet/matchmaker.py /usr/local/bin/matchmaker.py
# A number, so that Kubernetes can tell that it is not root.
USER 65532:65532
EXPOSE 8000
ENTRYPOINT ["python3", "/usr/local/bin/matchmaker.py"]

FROM debian:12-slim AS server
RUN apt-get update && apt-get install -y --no-install-recommends \
    libuv1 libsodium23 libxxhash0 libwebsockets17 libcurl4 \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /src/build/mana /usr/local/bin/mana
USER 65532:65532
EXPOSE 7777/udp
# With no shell in between, SIGTERM reaches mana.
ENTRYPOINT ["mana"]
CMD ["server", "--bind=*"]
