package member

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"github.com/rolecall-srl/rolecall/host/project"
	"github.com/rolecall-srl/rolecall/sdk/plugin"
)

// Command returns how to start a system.
func Command(system project.System, options Options) (plugin.Command, error) {
	command := plugin.Command{Name: system.Name, Dir: system.Dir, Logger: options.Logger}
	for _, key := range slices.Sorted(maps.Keys(system.Env)) {
		command.Env = append(command.Env, key+"="+system.Env[key])
	}
	var argsErr, configErr, timeoutErr error
	command.Args, argsErr = arguments(system, options.Launcher)
	command.Config, configErr = config(system, options.Rolesets)
	command.Timeout, timeoutErr = system.Deadline()
	if err := errors.Join(argsErr, configErr, timeoutErr); err != nil {
		return command, &plugin.Error{System: system.Name, Err: err}
	}
	return command, nil
}

func arguments(system project.System, launch Launcher) ([]string, error) {
	switch adapter, _ := system.Source(); {
	case system.Plugin != nil:
		return system.Plugin, nil
	case launch == nil:
		return nil, errors.New("built-in systems and adapters need a launcher; call builtin.Main at the top of main")
	default:
		return launch(cmp.Or(system.Builtin, adapter))
	}
}

// config hands an adapter the keys of the project file that are meant for it, as options.
func config(system project.System, rolesets string) (config plugin.Config, err error) {
	options := map[string]any{}
	maps.Copy(options, system.Options)
	for key, value := range map[string]string{"format": system.Format, "path": system.Replay, "url": system.HTTP} {
		if value != "" {
			options[key] = value
		}
	}
	if system.Command != nil {
		options["command"] = system.Command
	}
	var modelErr, rolesetsErr error
	config.Model, modelErr = absolute(system.Model)
	config.Rolesets, rolesetsErr = absolute(rolesets)
	if len(options) > 0 {
		config.Options, err = json.Marshal(options)
	}
	return config, errors.Join(err, modelErr, rolesetsErr)
}

// absolute makes a path mean the same in the plugin's folder.
func absolute(path string) (string, error) {
	if path == "" {
		return "", nil
	}
	return filepath.Abs(path)
}
