FROM python:3.11.13-slim-bookworm AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY bot bot
COPY cogs cogs
COPY rules rules
RUN python -m venv /opt/titas \
    && /opt/titas/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11.13-slim-bookworm
RUN useradd --uid 10001 --no-create-home titas \
    && install --directory --owner titas --group titas --mode 700 /data
COPY --from=build /opt/titas /opt/titas
ENV PATH=/opt/titas/bin:$PATH \
    TITAS_DATABASE=/data/titas.db
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["titas", "health"]
# No shell in between, so that SIGTERM reaches the bot.
ENTRYPOINT ["titas"]
CMD ["run"]
