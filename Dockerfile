FROM python:3.11.13-slim-bookworm AS base

FROM base AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
COPY pyproject.toml setup.py constraints.txt README.md ./
COPY bot bot
COPY engine engine
# Without isolation, because an isolated build would ignore the pin on setuptools.
RUN pip install -c constraints.txt --upgrade setuptools \
    && pip wheel --no-build-isolation --no-deps --wheel-dir wheels .
RUN python -m venv /opt/backgammon \
    && /opt/backgammon/bin/pip install -c constraints.txt "$(echo wheels/*.whl)[postgres]"
# Where the evaluator has no wheel, as on ARM, it is compiled. The compiler stays behind in this stage.
RUN if ! /opt/backgammon/bin/pip show --quiet bgsage; then \
        apt-get update \
        && apt-get install --yes --no-install-recommends cmake g++ make \
        && pip install -c constraints.txt pybind11 scikit-build-core \
        && pip wheel -c constraints.txt --no-build-isolation --no-deps --no-binary bgsage --wheel-dir built bgsage \
        && /opt/backgammon/bin/pip install -c constraints.txt built/*.whl; \
    fi

FROM base
RUN useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin backgammon \
    && install -d -o backgammon -g backgammon /data
COPY --from=build /opt/backgammon /opt/backgammon
ENV PATH=/opt/backgammon/bin:$PATH BACKGAMMON_DATABASE=/data/backgammon.db
USER 10001:10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=20s --start-period=2m --retries=2 CMD ["backgammon", "health"]
# The token is given at run time: docker run --env-file .env ...
ENTRYPOINT ["backgammon"]
CMD ["run"]
