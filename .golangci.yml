version: "2"

linters:
  default: standard
  enable:
    - errorlint
    - gocyclo
    - misspell
    - nilerr
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    gocyclo:
      min-complexity: 25
    misspell:
      ignore-rules: [espreso, morgage] # tests of spelling suggestions

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
