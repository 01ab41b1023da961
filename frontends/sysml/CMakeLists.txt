archec_add_plugin(
  SOURCES sysml.cpp
          syntax/annotations.cpp syntax/behaviour.cpp syntax/connectors.cpp syntax/declarations.cpp
          syntax/members.cpp syntax/scanner.cpp syntax/terms.cpp syntax/tokens.cpp
          names/inheritance.cpp names/library.cpp names/lookup.cpp names/neighbours.cpp
          common/embedded.cpp common/idioms.cpp common/ledger.cpp common/making.cpp
          exported/actions.cpp exported/components.cpp exported/data.cpp exported/expressions.cpp exported/files.cpp
          exported/machines.cpp exported/requirements.cpp exported/settings.cpp
          native/actions.cpp native/attributes.cpp native/blueprints.cpp native/claims.cpp native/connections.cpp
          native/data.cpp native/frames.cpp native/messages.cpp native/ordering.cpp native/ports.cpp
          native/requirements.cpp native/sends.cpp native/sequences.cpp native/states.cpp native/systems.cpp
          native/transitions.cpp native/translation.cpp native/trial.cpp native/types.cpp native/uses.cpp
          native/values.cpp
  INTERNAL)
target_include_directories(frontend-sysml PRIVATE .)
