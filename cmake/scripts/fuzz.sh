# shellcheck shell=bash
# `./dev fuzz`.
