#!/bin/sh
# Builds release archives in dist/. Run it through: make dist
set -eu
version=$1
main=./host/cmd/rolecall
export CGO_ENABLED=0
rm -rf dist

for platform in ${PLATFORMS:-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64}; do
	export GOOS="${platform%/*}" GOARCH="${platform#*/}"
	name=rolecall-$version-$GOOS-$GOARCH
	mkdir -p "dist/$name/licenses/go" "dist/$name/examples"
	eval "$GO_BUILD -o \"dist/\$name/\" $main"
	cp -R README.md CHANGELOG.md LICENSE docs "dist/$name"
	cp -R examples/demo "dist/$name/examples"
	cp plugins/shipped/models/NOTICE "dist/$name/licenses/MODELS"
	cp "$(go env GOROOT)/LICENSE" "dist/$name/licenses/go"
	go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' $main | sort -u |
		while read -r module source; do
			mkdir -p "dist/$name/licenses/$module"
			find "$source" -maxdepth 1 -type f \( -iname 'LICEN[SC]E*' -o -iname 'NOTICE*' -o -iname 'COPYING*' \) \
				-exec install -m 644 {} "dist/$name/licenses/$module" \;
		done
	if [ "$GOOS" = windows ]; then
		(cd dist && zip -qr "$name.zip" "$name")
	else
		tar -C dist -czf "dist/$name.tar.gz" "$name"
	fi
	rm -r "dist/$name"
done

cd dist
shasum -a 256 rolecall-* >SHA256SUMS
cat SHA256SUMS
