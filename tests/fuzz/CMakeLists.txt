kumiko_unit_test(random_schemas
  SOURCES random_schemas_test.cpp shrink.cpp ../core/schema_generator.cpp ../core/support.cpp
  LINKS kumiko_driver)
