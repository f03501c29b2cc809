#!/bin/sh
# Rebuilds the shipped models from the public data. Run it through: make models
set -eu
mkdir -p "$1" build/models
upstream=$(cd "$1" && pwd)
rolecall=$PWD/bin/rolecall
shipped=$PWD/plugins/shipped/models
cp plugins/shipped/recipes/*.toml build/models
cd build/models

# The help of the import command names the repositories and their pinned commits.
"$rolecall" data import ewt --help | sed -n 's/^ *\(https:[^ ]*\) at \([0-9a-f]*\)$/\1 \2/p' |
	while read -r url commit; do
		checkout=$upstream/${url##*/}
		[ -d "$checkout" ] || { git clone "$url" "$checkout" && git -C "$checkout" checkout "$commit"; }
	done
"$rolecall" data import ewt "$upstream" -o ewt
ln -sfn "$upstream/propbank-frames/frames" frames

# The members learn from the syntax that they will meet: automatic, and of sentences that the parser never saw.
"$rolecall" system train syntax -c syntax.toml --split train -o syntax.model --jackknife 5 --held-out parsed.train.jsonl
"$rolecall" system run syntax -c syntax.toml --split words -o parsed.dev.jsonl
for member in model1 model2 model3 model4; do
	"$rolecall" system train $member -c members.toml --split train -o $member.model
done
"$rolecall" train -c members.toml --without model4 -o combiner.model
"$rolecall" train -c members.toml -o neural.model
cp ./*.model "$shipped"
