kumiko_unit_test(inspect
  SOURCES
    ../core/support.cpp
    edited_export_test.cpp
    explanation_test.cpp
    identity_test.cpp
    pass_orders_test.cpp
    pipeline_test.cpp
    running_test.cpp
  LINKS kumiko_emit kumiko_inspect)
