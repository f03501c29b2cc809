# Opens each file that format version 1 stored here, and prints what it gives.
# Run from a copy of examples/demo. Never change this folder: add another.
stored=$(dirname "$0")
for combiner in ilp svm stack; do
	rolecall combine -q --split test --model "$stored/$combiner.model"
done
for system in model1 model2 model3 model4 adaboost; do
	rolecall system run -q $system -c "$stored/systems.toml" --split few --format props
done
rolecall system run -q syntax -c "$stored/systems.toml" --split words --format conll2012
rolecall convert -q --to jsonl "$stored/combined.jsonl"
