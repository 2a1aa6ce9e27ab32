# shellcheck shell=bash disable=SC2034
# The version of everything that `./dev` fetches. CMake reads the NAME_version lines too.
#
#   NAME_version   names the folder in the cache, and the conda-forge version
#   NAME_suitable  a preprocessor test that a copy already on the system must pass to be used
#   NAME_debian    a Debian package and version, with the NAME_sha256 of its archive
#   NAME_release   the makers' own archive, for a system without the package manager

boost_version=1.91.0
boost_suitable='BOOST_VERSION >= 108300'
boost_release=https://archives.boost.io/release/$boost_version/source/boost_${boost_version//./_}.tar.gz

cli11_version=2.7.2
cli11_suitable='CLI11_VERSION_MAJOR == 2 && CLI11_VERSION_MINOR >= 5'
cli11_release=https://github.com/CLIUtils/CLI11/archive/refs/tags/v$cli11_version.tar.gz

doctest_version=2.5.2
doctest_suitable='DOCTEST_VERSION_MAJOR == 2 && DOCTEST_VERSION_MINOR >= 5'
doctest_release=https://github.com/doctest/doctest/archive/refs/tags/v$doctest_version.tar.gz

fast_float_version=8.1.0
fast_float_suitable='FASTFLOAT_VERSION_MAJOR == 8'
fast_float_release=https://github.com/fastfloat/fast_float/archive/refs/tags/v$fast_float_version.tar.gz

fmt_version=12.2.0
fmt_suitable='FMT_VERSION / 100 == 1202'
fmt_release=https://github.com/fmtlib/fmt/archive/refs/tags/$fmt_version.tar.gz

nlohmann_json_version=3.12.0
nlohmann_json_suitable='NLOHMANN_JSON_VERSION_MAJOR == 3 && NLOHMANN_JSON_VERSION_MINOR >= 12'
nlohmann_json_release=https://github.com/nlohmann/json/archive/refs/tags/v$nlohmann_json_version.tar.gz

xsimd_version=14.2.0
xsimd_suitable='XSIMD_VERSION_MAJOR == 14'
xsimd_release=https://github.com/xtensor-stack/xsimd/archive/refs/tags/$xsimd_version.tar.gz

unicode_version=15.0.0
unicode_debian=unicode-data=15.0.0-1
unicode_sha256=5efef23bbb1c6a133ecbdd63a2cfa07159ccacf5466a49e2426101c5ecd691fc
unicode_release=https://www.unicode.org/Public/$unicode_version/ucd/UCD.zip
