version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - gocyclo
    - intrange
    - misspell
    - nilerr
    - noctx
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
    gocyclo:
      min-complexity: 25
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      rules:
        sdk:
          files: ["**/sdk/**", "!$test"]
          deny:
            - { pkg: github.com/rolecall-srl/rolecall/internal, desc: the SDK stands alone }
            - { pkg: github.com/rolecall-srl/rolecall/host, desc: the SDK stands alone }
            - { pkg: github.com/rolecall-srl/rolecall/adapters, desc: the SDK stands alone }
            - { pkg: github.com/rolecall-srl/rolecall/plugins, desc: the SDK stands alone }
        systems:
          files: ["**/plugins/**", "**/adapters/**", "**/internal/**", "!**/host/**", "!$test"]
          deny:
            - { pkg: github.com/rolecall-srl/rolecall/host, desc: systems join through the SDK alone }
        host:
          files: ["**/host/**", "!**/host/builtin/**", "!$test"]
          deny:
            - { pkg: github.com/rolecall-srl/rolecall/plugins, desc: only host/builtin knows our own systems }
            - { pkg: github.com/rolecall-srl/rolecall/adapters, desc: only host/builtin knows the adapters }
        protobuf:
          files: ["$all", "!**/sdk/plugin/**", "!**/sdk/proto/**", "!$test"]
          deny:
            - { pkg: github.com/rolecall-srl/rolecall/sdk/proto, desc: no protobuf shows outside sdk/plugin }
  exclusions:
    generated: lax
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/rolecall-srl/rolecall]
