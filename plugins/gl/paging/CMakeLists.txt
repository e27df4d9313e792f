target_sources(osgserial_renderer PRIVATE holdings.cpp page_drawing.cpp paging_feature.cpp scene_pages.cpp)
