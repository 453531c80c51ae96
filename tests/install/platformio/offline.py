"""Runs PlatformIO with a list of licences, which it would download to check a manifest."""

import sys

from platformio.__main__ import main  # type: ignore[import-untyped]
from platformio.package.manifest.schema import ManifestSchema  # type: ignore[import-untyped]

ManifestSchema.load_spdx_licenses = staticmethod(lambda: {"licenses": [{"licenseId": "MIT"}]})
sys.exit(main())
