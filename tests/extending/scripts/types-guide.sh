#!/usr/bin/env bash
# Follows docs/guides/your-own-types.md in an empty folder.
source "${BASH_SOURCE%/*}/common.sh"
use_prefix

save_named_blocks "$SOURCE/docs/guides/your-own-types.md"
follow_console_blocks "$SOURCE/docs/guides/your-own-types.md"
