package cli

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rolecall-srl/rolecall/host/project"
)

// combinerKeys are the flags that a project's [combiner] table can set.
var combinerKeys = []string{
	"baseline", "bias", "constraints", "features", "feedback", "folds", "gamma", "inference", "method", "model",
	"predicates", "preset", "rank", "seed", "select", "solver", "systems", "top", "weights", "without",
}

// useDefaults sets the flags that were not given from the project's [combiner] table.
func useDefaults(command *cobra.Command, p *project.Project) error {
	flags := command.Flags()
	// Asking for training on the command line overrides a saved model in the file.
	retrains := !flags.Changed("model") && slices.ContainsFunc([]string{"method", "top", "select", "folds", "preset", "features", "systems", "without"}, flags.Changed)
	for _, key := range slices.Sorted(maps.Keys(p.Combiner)) {
		if !slices.Contains(combinerKeys, key) {
			return p.Errorf("combiner."+key, "unknown key %q; [combiner] takes %s", key, strings.Join(combinerKeys, ", "))
		}
		if flag := flags.Lookup(key); flag != nil && flag.Name == key && !flag.Changed && (key != "model" || !retrains) {
			if err := flags.Set(key, flagText(p.Combiner[key])); err != nil {
				return p.Errorf("combiner."+key, "%w", err)
			}
		}
	}
	return nil
}

// flagText writes a TOML value as it would stand on the command line.
func flagText(value any) string {
	var items []string
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			items = append(items, fmt.Sprint(item))
		}
	case map[string]any:
		for name, item := range value {
			items = append(items, fmt.Sprint(name, "=", item))
		}
	default:
		return fmt.Sprint(value)
	}
	return strings.Join(items, ",")
}
