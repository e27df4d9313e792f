osgserial_add_part(. USES core SOURCES osgx.cpp xml_output.cpp xml_syntax.cpp)
osgserial_add_module(xml SOURCES module.cpp xml_input.cpp LIBRARIES pugixml::pugixml)
